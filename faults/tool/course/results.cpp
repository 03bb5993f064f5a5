#include "course/results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

#include "base/files.hpp"
#include "course/archive.hpp"
#include "course/feedback.hpp"
#include "course/gradebook.hpp"
#include "course/overview.hpp"
#include "protocol/results.hpp"

namespace poolbook::course {
namespace {

namespace fs = std::filesystem;

constexpr const char* kResultsMarker = ".poolbook-results";

// Safe as a file's name on any system, and in a link.
std::string file_stem(const std::string& submission) {
  constexpr std::size_t kLongest = 100;
  std::string stem = submission.substr(submission.size() - std::min(submission.size(), kLongest));
  const auto is_odd = [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0 && c != '-'; };
  std::ranges::replace_if(stem, is_odd, '_');
  return report::well_formed(stem);
}

}  // namespace

Results::Results(fs::path folder, std::string title, const Class& all, const std::string& roster)
    : folder_(std::move(folder)),
      title_(std::move(title)),
      all_(all),
      roster_(roster.empty() ? implied_roster(all) : read_roster(roster)) {
  if (!roster.empty()) require_fit(*roster_, roster, all);
  if (fs::exists(folder_) && !fs::exists(folder_ / kResultsMarker) &&
      !(fs::is_directory(folder_) && fs::is_empty(folder_))) {
    throw NoVerdict(folder_.string() + " holds other things than results; name a new folder");
  }
  write_file(folder_ / kResultsMarker, "format = 1\n");
  std::set<std::string> taken;
  for (const Submission& submission : all.submissions) {
    std::string stem = file_stem(submission.name);
    for (int copy = 2; !taken.insert(lower_case(stem)).second; ++copy) {
      stem = fmt::format("{}-{}", file_stem(submission.name), copy);
    }
    feedback_.try_emplace(submission.name, "feedback/" + stem + ".txt");
  }
}

void Results::add(const Grade& grade) const {
  write_file(folder_ / feedback_.at(grade.submission), feedback_text(grade, title_));
}

// Empty if nobody gets one.
std::string Results::replies(const std::vector<Grade>& grades, System system) const {
  Packer zip;
  bool any = false;
  for (const Grade& grade : grades) {
    const std::string& name = grade.student.reply;
    if (grade.student.system != system || name.empty() || grade.blank()) continue;
    std::string bytes = read_file(folder_ / feedback_.at(grade.submission));
    if (is_archive(name)) {
      Packer inner(name);
      inner.add("feedback.txt", bytes);
      bytes = inner.finish();
    }
    zip.add(name, bytes);
    any = true;
  }
  return any ? zip.finish() : "";
}

std::vector<std::string> Results::finish(const std::vector<Grade>& grades) const {
  const Gradebook book = roster_ ? gradebook(*roster_, title_, grades) : Gradebook();
  std::vector<std::string> lines = book.remarks;
  if (!roster_ && grades.front().student.system == System::moodle) {
    lines.emplace_back("To have Moodle's grading worksheet filled in, name it with --roster.");
  }
  std::vector<std::string> remarks = all_.remarks;
  remarks.insert(remarks.end(), lines.begin(), lines.end());

  // An earlier run's file must not be taken for this run's.
  const auto put = [&](const std::string& name, const std::string& bytes, std::string_view use) {
    if (bytes.empty()) {
      fs::remove(folder_ / name);
    } else {
      write_file(folder_ / name, bytes);
      lines.push_back(fmt::format("{}: {}", (folder_ / name).string(), use));
    }
  };
  const auto link = [&](const Grade& grade) { return feedback_.at(grade.submission); };
  put("index.html", overview_html(grades, title_, remarks, link), "read this first");
  put("marks.csv", grade_csv(grades), "every point");
  for (const auto& [system, name] :
       {std::pair(System::canvas, "canvas"), std::pair(System::moodle, "moodle")}) {
    put(fmt::format("{}.csv", name), roster_ && roster_->system == system ? book.csv : "",
        "the marks, to upload");
    put(fmt::format("{}-feedback.zip", name), replies(grades, system), "the feedback, to upload");
  }
  return lines;
}

}  // namespace poolbook::course
