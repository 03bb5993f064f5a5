#include "workbook/folder.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <utility>

#include "base/files.hpp"
#include "base/home.hpp"
#include "driver/compile.hpp"
#include "protocol/fault.hpp"
#include "protocol/results.hpp"
#include "workbook/course.hpp"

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
bool copy_to_new(const fs::path& source, const fs::path& target) {
  if (fs::exists(fs::symlink_status(target))) return false;
  write_file(target, read_file(source));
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
  if (const int step = last_step_in(path_); step > 0) return step;
  throw NoVerdict(fmt::format("{} holds no exercises; `init` makes them", path_.string()));
}

Folder::Filling Folder::fill(int through) const {
  fs::create_directories(path_);
  Filling filling;
  const auto add = [&](const fs::path& source, const std::string& name) {
    (copy_to_new(source, path_ / name) ? filling.added : filling.kept).push_back(name);
  };
  for (const Step& step : first_steps(through))
    add(starter(step.number).path, file_name(step.number));
  for (const std::string name : kFurniture) {
    add(shared("faults") / "tool/workbook/template" / (name + ".in"), name);
  }
  note_home();
  return filling;
}

std::optional<fs::path> Folder::reset(int step) const {
  const fs::path file = exercise(step).path;
  if (is_untouched(file, step)) return std::nullopt;
  std::optional<fs::path> backup;
  if (fs::exists(file)) {
    const fs::path backups = file.parent_path() / "backups";
    fs::create_directories(backups);
    int number = 0;
    do {
      backup = backups / fmt::format("step{}-{}.hpp", step, ++number);
    } while (!copy_to_new(file, *backup));
  }
  write_file(file, read_file(starter(step).path));
  return backup;
}

void Folder::note_home() const { write_file(path_ / ".cache/poolbook-home", home().string()); }

}  // namespace poolbook::workbook
