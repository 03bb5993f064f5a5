#include "course/grade.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <memory>
#include <optional>

#include "base/files.hpp"
#include "base/machine.hpp"
#include "cli/commands.hpp"
#include "course/downloads.hpp"
#include "course/grading.hpp"
#include "course/results.hpp"
#include "drill/homework.hpp"

namespace poolbook::cli {
namespace {

struct GradeReport {
  const char* option;
  const char* description;
  const char* extension;
  std::string (*text)(const std::vector<course::Grade>&);
  std::string file = {};

  bool is_printed() const { return file == "-"; }
  bool is_saved() const { return !file.empty() && !is_printed(); }

  void write(const std::vector<course::Grade>& grades) const {
    if (is_printed()) print(text(grades));
    if (is_saved()) write_file(file, text(grades));
  }

  // A class takes minutes to grade, so a file that cannot be written is refused before that.
  void require_writable() const {
    namespace fs = std::filesystem;
    if (!is_saved()) return;
    const fs::path folder = fs::absolute(file).parent_path() / "";
    if (access(folder.c_str(), W_OK) != 0) {
      throw NoVerdict(fmt::format("{} cannot write {}: {}", option, file, std::strerror(errno)));
    }
    // With its file name forgotten, `--csv *.hpp` would write over the first submission.
    if (fs::exists(file) && !(fs::is_regular_file(file) && file.ends_with(extension))) {
      throw NoVerdict(
          fmt::format("{} will not replace {}, which is not a {} file", option, file, extension));
    }
  }
};

struct GradeCommand {
  std::vector<std::string> paths;
  course::Layout layout = course::Layout::detect;
  std::string handout;
  std::string homework;
  StepChoice choice;
  std::string class_name;
  int seconds = 0;
  std::string title;
  std::string roster;
  std::string out;
  std::array<GradeReport, 3> reports{
      {{"--csv", "Write CSV to this file; - prints it", ".csv", course::grade_csv},
       {"--junit", "Write JUnit XML, likewise", ".xml", course::grade_junit},
       {"--gradescope", "Write Gradescope's results.json, likewise", ".json",
        course::grade_gradescope}}};
  const GradeReport& junit = reports[1];
  const GradeReport& gradescope = reports[2];

  // An option wins over the assignment's file.
  course::Assignment assignment() const {
    auto set = handout.empty() ? course::Assignment() : workbook::read_assignment(handout);
    if (handout.empty() || choice.given()) set.steps = choice.steps();
    if (!class_name.empty()) set.class_name = class_name;
    if (seconds != 0) set.time_limit = std::chrono::seconds(seconds);
    if (!title.empty()) set.title = title;
    return set;
  }

  void expect_mends(course::Grading& grading) const {
    const auto set = std::make_shared<drill::Homework>(drill::Homework::read(homework));
    grading.assignment.steps = set->steps();
    grading.steps_assumed = false;
    grading.require_mend = std::bind_front(&drill::Homework::require_mend, set);
  }

  std::vector<course::Grade> grade_all(course::Grading grading, const course::Class& all,
                                       const std::optional<course::Results>& results) const {
    std::size_t done = 0;
    grading.on_grade = [&](course::Grade& grade) {
      tell(fmt::format("[{}/{}] {}", ++done, all.submissions.size(), grade.submission));
      if (results) results->add(grade);
      if (!junit.file.empty() || !gradescope.file.empty()) return;
      // The traces are most of a grade, and no other report has them.
      for (course::StepGrade& step : grade.steps) {
        for (course::Mark& mark : step.marks) std::string().swap(mark.trace);
      }
    };
    // Gradescope may end the run at any time.
    if (all.submissions.size() == 1 && gradescope.is_saved()) {
      grading.on_step = [&](const course::Grade& so_far) { gradescope.write({so_far}); };
    }
    announce_first_use();
    return grading.run(all.submissions);
  }

  int run() const {
    for (const GradeReport& wanted : reports) wanted.require_writable();
    const auto printed = std::ranges::count_if(reports, &GradeReport::is_printed);
    if (printed > 1) throw NoVerdict("only one report can go to standard output");
    course::SavedMarks saved;
    course::Grading grading{assignment(), handout.empty() && !choice.given(), &saved};
    if (!homework.empty()) expect_mends(grading);
    const Temporary scratch;
    const course::Class all =
        course::submissions_in({paths.begin(), paths.end()}, layout, scratch.path());
    std::optional<course::Results> results;
    if (!out.empty()) results.emplace(out, grading.assignment.title, all, roster);

    const std::vector<course::Grade> grades = grade_all(grading, all, results);
    if (printed == 0) print(course::grade_table(grades, report::Style::for_stdout()));
    for (const GradeReport& wanted : reports) wanted.write(grades);
    for (const std::string& remark : all.remarks) tell(remark);
    if (results) {
      for (const std::string& line : results->finish(grades)) tell(line);
    }
    if (saved.reused() > 0) {
      tell(report::counted(saved.reused(), "step") + " had been graded by a run that did not end.");
    }
    if (const auto blank = std::ranges::count_if(grades, &course::Grade::blank); blank > 0) {
      throw MachineFault(fmt::format(
          "this machine failed on {} of {}, whose marks are blank. The same command grades what is "
          "left.",
          blank, report::counted(grades.size(), "submission")));
    }
    saved.forget();
    return kHolds;
  }
};

void add_grade(Commands& commands) {
  const auto self = std::make_shared<GradeCommand>();
  CLI::App& command = commands.add("grade", "Mark submissions; it runs them, with no sandbox",
                                   "submissions.zip --assignment homework --out results",
                                   [self] { return self->run(); });
  command
      .add_option("path", self->paths, "A class's download, or one folder, archive or pool file")
      ->required();
  command.add_option("--assignment", self->handout, "What was set: your copy of the handout");
  self->choice.add_to(command, "Grade");
  auto* out = command.add_option("--out", self->out,
                                 "Write feedback, files to upload and a summary to this folder");
  command.add_option("--roster", self->roster, "Canvas's gradebook or Moodle's worksheet, as CSV")
      ->needs(out);
  command.add_option("--title", self->title, "The assignment's name in the gradebook");
  command
      .add_option_function<std::string>(
          "--layout",
          [self](const std::string& word) {
            self->layout = word == "one" ? course::Layout::one : course::Layout::each;
          },
          "A path is `one` student's, or `each` thing in it is")
      ->check(CLI::IsMember({"one", "each"}));
  command.add_option("--class", self->class_name, "The class template, if not Pool");
  command
      .add_option("--homework", self->homework, "What was set: the folder from drill --homework")
      ->excludes("--assignment", "--step", "--through", "--class");
  for (GradeReport& wanted : self->reports) {
    command.add_option(wanted.option, wanted.file, wanted.description);
  }
  command.add_option("--time-limit", self->seconds, "Most seconds for one step; 300 unless set")
      ->check(CLI::Range(1, 24 * 60 * 60));
}

const Registration kGrade(38, add_grade);

}  // namespace
}  // namespace poolbook::cli
