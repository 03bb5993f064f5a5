#include "course/upload.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <regex>
#include <span>

#include "base/machine.hpp"
#include "workbook/course.hpp"
#include "workbook/folder.hpp"

namespace poolbook::course {
namespace {

namespace fs = std::filesystem;

constexpr int kDeepestNesting = 3;
constexpr std::size_t kMostRivalsNamed = 3;

// A browser adds " (1)" to a name that is taken, and Canvas "-1".
const std::regex& copy_suffix() {
  static const std::regex kSuffix(R"((.+?)(?:(?: ?\(|-)(\d{1,4})\)?)+(\.\w+))");
  return kSuffix;
}

// Why a file is preferred, from the weightiest reason down. A lower rank wins.
constexpr std::array kReasons{"the other holds no work",       "its name is closer",
                              "it is in a shallower folder",   "it has the exact name",
                              "it has the higher copy number", "it comes first by name"};
using Rank = std::array<int, kReasons.size() - 1>;

Rank rank_of(const fs::path& file, int depth, int step) {
  std::string name = file.filename();
  const bool exact = name == workbook::file_name(step);
  int copy = 0;
  if (std::smatch part; std::regex_match(name, part, copy_suffix())) {
    copy = std::stoi(part[2]);
    name = part.str(1) + part.str(3);
  }
  bool has_work = false;
  try {
    has_work = fs::file_size(file) > 0 && !workbook::is_untouched(file, step);
  } catch (const fs::filesystem_error&) {  // it is a link to nothing
  } catch (const NoVerdict& error) {
    if (is_machine_fault(error)) throw;
  }
  const int distance = lower_case(name) == workbook::file_name(step)      ? 0
                       : lower_case(name).find(".h") != std::string::npos ? 1
                                                                          : 2;
  return {has_work ? 0 : 1, distance, depth, exact ? 0 : 1, -copy};
}

// Canvas renames a second helper.hpp, but not the line that includes it.
void restore_renamed_headers(const fs::path& folder) {
  std::vector<fs::path> entries = entries_of(folder);
  std::ranges::sort(entries, std::greater(), [](const fs::path& entry) {
    return std::pair(entry.native().size(), entry.native());
  });
  for (const fs::path& entry : entries) {
    const std::string name = entry.filename();
    std::smatch part;
    if (!is_source(entry) || step_in_name(entry) != 0 || fs::is_symlink(entry) ||
        !std::regex_match(name, part, copy_suffix())) {
      continue;
    }
    const fs::path original = folder / (part.str(1) + part.str(3));
    if (!fs::exists(fs::symlink_status(original))) fs::create_symlink(name, original);
  }
}

}  // namespace

bool is_source(const fs::path& file) {
  static const std::regex kSource(R"(.*\.(hpp|hh|hxx|h|cpp|cc|cxx)(\.txt)?)", std::regex::icase);
  return std::regex_match(file.filename().string(), kSource);
}

int step_in_name(const fs::path& file) {
  static const std::regex kStep(R"(step[ _-]?0?([1-4])(?!\d))", std::regex::icase);
  const std::string name = file.filename();
  std::smatch part;
  return is_source(file) && std::regex_search(name, part, kStep) ? std::stoi(part[1]) : 0;
}

Upload::Upload(const Submission& submission) : submission_(submission) {
  if (submission.path.lexically_normal() / "" !=
      fs::path(submission.name).lexically_normal() / "") {
    names_.emplace_back(submission.path, submission.name);
  }
  std::vector<Found> queue{{submission.path, 0, 0}};
  for (std::size_t i = 0; i < queue.size(); ++i) {
    try {
      look_into(Found(queue[i]), queue);
    } catch (const NoVerdict& error) {
      if (is_machine_fault(error)) throw;
      remarks_.push_back(shown(error.what()));
    }
    if (std::ssize(queue) > allowance_.files) {
      remarks_.push_back(fmt::format("{}: only its first {} files were looked at", submission.name,
                                     allowance_.files));
      for (const Found& rest : std::span(queue).subspan(i + 1)) {
        if (is_source(rest.path) && !is_folder(rest.path)) files_.push_back(rest);
      }
      break;
    }
  }
  if (submission.student.system == System::canvas) restore_renamed_headers(submission.path);
}

void Upload::look_into(const Found& place, std::vector<Found>& queue) {
  const fs::path& path = place.path;
  const bool is_root = place.depth == 0;
  std::error_code error;
  if (is_folder(path)) {
    if (!is_root && path.filename() == "backups") return;  // what `reset` has put aside
    if (!is_root && fs::is_symlink(path))
      throw NoVerdict(path.string() + " is a link, and was not followed");
    if (place.depth > kDeepestPath) throw NoVerdict(path.string() + " is too deep to look into");
    for (const fs::path& entry : entries_of(path)) {
      queue.push_back({entry, place.depth + 1, place.nesting});
    }
  } else if (is_archive(path) && fs::is_regular_file(path, error)) {
    if (place.nesting == kDeepestNesting) {
      throw NoVerdict(fmt::format("{} is inside {} archives, which is the limit", path.string(),
                                  kDeepestNesting));
    }
    if (!scratch_) scratch_.emplace();
    const fs::path folder = scratch_->path() / fmt::format("{}.unpacked", names_.size());
    const std::string name = shown(path);
    names_.emplace_back(folder, name);
    for (const std::string& remark : unpack(path, name, folder, allowance_)) {
      remarks_.push_back(remark);
    }
    queue.push_back({folder, place.depth + 1, place.nesting + 1});
  } else if (is_root || is_source(path)) {
    files_.push_back(place);
  }
}

fs::path Upload::choose(int step, bool alone) {
  if (files_.size() == 1 && files_[0].depth == 0) return files_[0].path;
  std::vector<std::pair<Rank, fs::path>> rivals;
  for (const Found& file : files_) {
    if (step_in_name(file.path) == step) {
      rivals.emplace_back(rank_of(file.path, file.depth, step), file.path);
    }
  }
  if (rivals.empty() && alone && files_.size() == 1 && step_in_name(files_[0].path) == 0) {
    remarks_.push_back(
        fmt::format("took {} for step {}: it is the only C++ file", shown(files_[0].path), step));
    return files_[0].path;
  }
  if (rivals.empty()) {
    const auto sibling = std::ranges::find_if(files_, step_in_name, &Found::path);
    return (sibling == files_.end() ? submission_.path : sibling->path.parent_path()) /
           workbook::file_name(step);
  }
  std::ranges::sort(rivals);
  const auto& [best, file] = rivals.front();
  if (rivals.size() > 1) {
    std::vector<std::string> others;
    for (std::size_t i = 1; i < std::min(rivals.size(), kMostRivalsNamed + 1); ++i) {
      others.push_back(shown(rivals[i].second));
    }
    if (rivals.size() > kMostRivalsNamed + 1) others.emplace_back("others");
    const auto reason = std::ranges::mismatch(best, rivals[1].first).in1 - best.begin();
    // Each of a class's folders looks like a draft of one student's.
    const bool maybe_a_class = submission_.student.system == System::none &&
                               reason == std::ssize(best) &&
                               file.parent_path() != rivals[1].second.parent_path();
    remarks_.push_back(
        fmt::format("took {} for step {}, and not {}: {}{}", shown(file), step,
                    fmt::join(others, " or "), kReasons.at(static_cast<std::size_t>(reason)),
                    maybe_a_class ? ". If each folder is a student's, add --layout each" : ""));
  }
  return file;
}

fs::path Upload::work_for(int step, bool alone) {
  fs::path file = choose(step, alone);
  std::error_code error;
  if (fs::status(file, error).type() == fs::file_type::not_found) {
    // What we unpacked or saw ourselves can only have been deleted since.
    const auto is_gone = [&](const fs::path& path) {
      return !fs::exists(fs::symlink_status(path));
    };
    if (is_gone(submission_.path) || std::ranges::any_of(files_, is_gone, &Found::path)) {
      throw MachineFault("its files were deleted meanwhile");
    }
    throw NoVerdict(file.string() + " does not exist: no such file");
  }
  if (error == std::errc::too_many_symbolic_link_levels || error == std::errc::permission_denied) {
    throw NoVerdict(fmt::format("cannot read {}: {}", file.string(), error.message()));
  }
  if (workbook::is_untouched(file, step)) {
    throw NoVerdict(file.string() + " is the untouched starter");
  }
  if (file != submission_.path &&
      fs::is_regular_file(file.parent_path() / "poolbook.conf", error)) {
    const workbook::Folder of_a_known_format(file.parent_path());
  }
  return file;
}

bool Upload::has_file_for(int step) const {
  return std::ranges::any_of(files_,
                             [&](const Found& file) { return step_in_name(file.path) == step; });
}

std::string Upload::shown(std::string text) const {
  for (const auto& [real, name] : names_) boost::replace_all(text, real, name);
  return text;
}

std::string Upload::listing() const {
  std::string text;
  for (const Found& file : files_) text += shown(file.path) + '\n';
  return text;
}

}  // namespace poolbook::course
