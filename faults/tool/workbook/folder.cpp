#include "workbook/folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "base/files.hpp"
#include "base/home.hpp"
#include "driver/compile.hpp"
#include "protocol/fault.hpp"
#include "protocol/results.hpp"
#include "workbook/course.hpp"
#include "workbook/task.hpp"

namespace poolbook::workbook {
namespace {

namespace fs = std::filesystem;

constexpr const char* kMarker = "poolbook.conf";

// Each is made from the file in faults/tool/workbook/template that has this name and `.in`.
constexpr std::array kFurniture{kMarker, "README.md", "CMakeLists.txt", "compile_flags.txt",
                                ".gitignore"};

int last_step_in(const fs::path& folder) {
  int last = 0;
  for (const Step& step : first_steps())
    last = fs::exists(folder / file_name(step.number)) ? step.number : last;
  return last;
}

int format_in(const fs::path& marker) {
  if (fs::is_regular_file(marker) && fs::file_size(marker) <= kLargestPoolFile) {
    for (const std::string& line : lines_of(read_file(marker))) {
      int format = 0;
      if (std::sscanf(line.c_str(), " format = %9d", &format) == 1 && format > 0) return format;
    }
  }
  throw NoVerdict(fmt::format("{} needs the line `format = {}`", marker.string(), kFormat));
}

// Returns false, and changes nothing, if something is called `target` already.
bool write_new(const fs::path& target, const std::string& text) {
  if (fs::exists(fs::symlink_status(target))) return false;
  write_file(target, text);
  return true;
}

}  // namespace

bool is_workbook(const fs::path& folder) {
  return fs::exists(folder / kMarker) || last_step_in(folder) > 0;
}

fs::path usual_folder() {
  if (is_workbook(".")) return ".";
  const fs::path here = fs::current_path();
  for (fs::path above = here; above.has_relative_path();) {
    above = above.parent_path();
    if (fs::exists(above / kMarker)) return above.lexically_relative(here);
  }
  return "workbook";
}

Folder::Folder(fs::path path) : path_(std::move(path)) {
  if (fs::exists(path_) && !fs::is_directory(path_)) {
    throw NoVerdict(path_.string() + " is a file, and a workbook is a folder");
  }
  // An upload may hold the exercises alone.
  if (!fs::exists(path_ / kMarker)) return;
  if (const int format = format_in(path_ / kMarker); format > kFormat) {
    throw NoVerdict(fmt::format("{} has format {}, and needs a newer poolbook: this one reads {}",
                                path_.string(), format, kFormat));
  }
}

PoolFile Folder::exercise(int step) const {
  return {path_ == "." ? fs::path(file_name(step)) : path_ / file_name(step), step};
}

int Folder::last_step() const {
  if (const auto set = assignment()) return set->steps.back();
  if (const int step = last_step_in(path_); step > 0) return step;
  throw NoVerdict(fmt::format("{} holds no exercises; `init` makes them", path_.string()));
}

std::optional<Assignment> Folder::assignment() const {
  if (!fs::exists(path_ / kAssignmentFile)) return std::nullopt;
  return read_assignment(path_);
}

bool Folder::sets(int step) const {
  const auto set = assignment();
  return !set || std::ranges::count(set->steps, step) > 0;
}

Folder::Filling Folder::fill(int through) const {
  Filling filling;
  const auto add = [&](const std::string& name, const std::string& text) {
    (write_new(path_ / name, text) ? filling.added : filling.kept).push_back(name);
  };
  for (const Step& step : first_steps(through)) {
    if (sets(step.number)) add(file_name(step.number), as_given(step.number));
  }
  for (const std::string name : kFurniture) {
    const std::string source = name == "README.md" && assignment() ? "handout.md" : name;
    add(name, read_file(shared("faults") / "tool/workbook/template" / (source + ".in")));
  }
  note_home();
  return filling;
}

void Folder::hand_out(const Assignment& assignment) const {
  if (fs::exists(path_) && !fs::is_empty(path_)) {
    throw NoVerdict(path_.string() + " is not empty, and a handout needs a new folder");
  }
  write_file(path_ / kAssignmentFile, assignment_text(assignment));
  fill(kSteps);
  fs::remove_all(path_ / ".cache");  // it is about the instructor's machine
}

std::optional<fs::path> Folder::reset(int step) const { return replace(step, as_given(step)); }

std::optional<fs::path> Folder::start(int step, const fs::path& earlier) const {
  if (!fs::is_regular_file(earlier) || fs::file_size(earlier) > kLargestPoolFile ||
      is_untouched(earlier, step - 1)) {
    throw NoVerdict(fmt::format("{} holds no work to go on from; name your step {} with --from",
                                earlier.string(), step - 1));
  }
  return replace(step, carried_forward(read_file(earlier), step));
}

std::string Folder::as_given(int step) const {
  const auto set = assignment();
  return set && !set->starters && step > 1 ? placeholder(step) : read_file(starter(step).path);
}

std::optional<fs::path> Folder::replace(int step, const std::string& text) const {
  if (!sets(step)) throw NoVerdict(fmt::format("this assignment does not set step {}", step));
  const fs::path file = exercise(step).path;
  std::optional<fs::path> backup;
  if (fs::exists(file) && !is_untouched(file, step)) {
    const std::string work = read_file(file);
    int number = 0;
    do {
      backup = file.parent_path() / fmt::format("backups/step{}-{}.hpp", step, ++number);
    } while (!write_new(*backup, work));
  }
  write_file(file, text);
  return backup;
}

void Folder::note_home() const { write_file(path_ / ".cache/poolbook-home", home().string()); }

}  // namespace poolbook::workbook
