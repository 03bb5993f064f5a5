#include "course/submission.hpp"

#include <algorithm>
#include <cctype>

#include "course/archive.hpp"
#include "protocol/results.hpp"

namespace poolbook::course {

namespace fs = std::filesystem;

bool Submission::is_one_file() const {
  std::error_code loops;
  return fs::is_regular_file(path, loops) && !is_archive(path);
}

bool is_litter(const std::string& name) {
  return name.starts_with('.') || name.starts_with('~') || name.ends_with('~') ||
         name == "__MACOSX" || name == "Thumbs.db" || name == "desktop.ini" ||
         name == "$RECYCLE.BIN" || name == "CMakeFiles" || name.starts_with("cmake-build-");
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::error_code error;
  fs::directory_iterator all(folder, error);
  if (error == std::errc::permission_denied) {
    throw NoVerdict("cannot read " + folder.string() + ": " + error.message());
  }
  if (error) throw fs::filesystem_error("cannot read", folder, error);
  std::vector<fs::path> entries;
  for (const fs::path& entry : all) {
    if (!is_litter(entry.filename())) entries.push_back(entry);
  }
  std::ranges::sort(entries);
  return entries;
}

bool is_folder(const fs::path& path) {
  std::error_code loops;
  return fs::is_directory(path, loops);
}

std::string lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

}  // namespace poolbook::course
