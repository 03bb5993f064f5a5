#include "course/grade.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "base/files.hpp"
#include "cli/commands.hpp"
#include "course/grading.hpp"

namespace poolbook::cli {
namespace {

struct GradeReport {
  const char* option;
  const char* description;
  const char* extension;
  std::string (*text)(const std::vector<course::Grade>&);
  std::string file = {};

  bool is_printed() const { return file == "-"; }

  // A class takes minutes to grade, so a file that cannot be written is refused before that.
  void require_writable() const {
    namespace fs = std::filesystem;
    if (file.empty() || is_printed()) return;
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
  std::vector<int> steps;
  int through = kSteps;
  course::Assignment assignment;
  int seconds = static_cast<int>(assignment.time_limit.count());
  std::array<GradeReport, 3> reports{
      {{"--csv", "Write CSV to this file; - prints it", ".csv", course::grade_csv},
       {"--junit", "Write JUnit XML, likewise", ".xml", course::grade_junit},
       {"--gradescope", "Write Gradescope's results.json, likewise", ".json",
        course::grade_gradescope}}};

  std::vector<course::Grade> grade_all() {
    for (const Step& step : first_steps(through)) {
      if (steps.empty() || std::ranges::count(steps, step.number) > 0)
        assignment.steps.push_back(step.number);
    }
    assignment.time_limit = std::chrono::seconds(seconds);
    std::size_t done = 0;
    return course::grade({paths.begin(), paths.end()}, assignment, [&](const course::Grade& grade) {
      fmt::print(stderr, "[{}/{}] {}\n", ++done, paths.size(), report::printable(grade.submission));
    });
  }

  int run() {
    for (const GradeReport& wanted : reports) wanted.require_writable();
    const auto printed = std::ranges::count_if(reports, &GradeReport::is_printed);
    if (printed > 1) throw NoVerdict("only one report can go to standard output");
    announce_first_use();
    const std::vector<course::Grade> grades = grade_all();
    if (printed == 0) print(course::grade_table(grades, report::Style::for_stdout()));
    for (const GradeReport& wanted : reports) {
      if (wanted.is_printed()) {
        print(wanted.text(grades));
      } else if (!wanted.file.empty()) {
        write_file(wanted.file, wanted.text(grades));
      }
    }
    return kHolds;
  }
};

void add_grade(Commands& commands) {
  const auto self = std::make_shared<GradeCommand>();
  CLI::App& command =
      commands.add("grade", "Mark workbook folders or pool files; it runs them, with no sandbox",
                   "class/* --through 2 --csv marks.csv", [self] { return self->run(); });
  command.add_option("path", self->paths, "A submission: a workbook folder or a pool file")
      ->required();
  auto* through = command.add_option("--through", self->through, "Grade the steps up to this one")
                      ->check(CLI::Range(1, kSteps))
                      ->capture_default_str();
  command.add_option("--step", self->steps, "Grade only this step; may be repeated")
      ->check(CLI::Range(1, kSteps))
      ->allow_extra_args(false)
      ->excludes(through);
  command.add_option("--class", self->assignment.class_name, "The class template, if not Pool");
  for (GradeReport& wanted : self->reports) {
    command.add_option(wanted.option, wanted.file, wanted.description);
  }
  command.add_option("--time-limit", self->seconds, "Most seconds for one step of one submission")
      ->check(CLI::Range(1, 24 * 60 * 60))
      ->capture_default_str();
}

const Registration kGrade(37, add_grade);

}  // namespace
}  // namespace poolbook::cli
