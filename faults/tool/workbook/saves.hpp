/// @file
/// Notices saves by reading the files again and again. Unlike a notification from the system, that
/// works on WSL and on network drives, and whichever way an editor replaces a file.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

namespace poolbook::workbook {

/// The files being watched, and what they last held.
class Saves {
 public:
  /// Watches every header directly in `folder`, those yet to be made included.
  explicit Saves(const std::filesystem::path& folder);

  /// Watches one more file from now on. Its path must be absolute.
  void add(const std::filesystem::path& file);
  /// The files that have changed, come or gone since the last call, by their absolute paths.
  std::set<std::filesystem::path> poll();
  /// What poll() calls the folder's file `name`.
  std::filesystem::path path_of(const std::string& name) const { return folder_ / name; }

 private:
  bool collect(std::set<std::filesystem::path>& changed);

  std::filesystem::path folder_;
  std::map<std::filesystem::path, std::string> contents_;
};

}  // namespace poolbook::workbook
