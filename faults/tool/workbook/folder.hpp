/// @file
/// A workbook folder. It holds the learner's files and no state: see @ref workbook.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "driver/pool_file.hpp"
#include "workbook/assignment.hpp"

namespace poolbook::workbook {

/// The newest format of a workbook folder that this program reads.
inline constexpr int kFormat = 1;

/// Whether `folder` holds a workbook, or any exercise of one.
bool is_workbook(const std::filesystem::path& folder);

/// The folder to use when the user names none: the workbook that we are in, or else `workbook`.
std::filesystem::path usual_folder();

/// One learner's exercises. No call loses anything that the learner wrote.
class Folder {
 public:
  /// The workbook at `path`, which need not exist yet. Throws NoVerdict if a file is in the way, or
  /// if its format is not one that this program reads.
  explicit Folder(std::filesystem::path path);

  /// Where it is.
  const std::filesystem::path& path() const { return path_; }
  /// The learner's file for `step`, which may be missing.
  PoolFile exercise(int step) const;
  /// The last step that is set, or else that has a file. Throws NoVerdict if none has.
  int last_step() const;
  /// What was set, if this is a handout.
  std::optional<Assignment> assignment() const;
  /// Whether `step` is to be done here. Only a handout leaves any out.
  bool sets(int step) const;
  /// Whether `solution` works here. Only a handout turns it off.
  bool has_solution() const { return !assignment() || assignment()->solution; }

  /// What fill() did, by file name.
  struct Filling {
    std::vector<std::string> added;  ///< Were missing.
    std::vector<std::string> kept;   ///< Were there, and are as they were.
  };
  /// Adds whatever is missing, with the exercises up to step `through`.
  Filling fill(int through) const;
  /// Makes this a handout. Throws NoVerdict if it holds anything else already.
  void hand_out(const Assignment& assignment) const;

  /// Restores `step` as it was given. Returns the backup, unless there was no work to keep.
  std::optional<std::filesystem::path> reset(int step) const;
  /// Makes `step` go on from the learner's own `earlier` file. Returns the backup likewise.
  std::optional<std::filesystem::path> start(int step, const std::filesystem::path& earlier) const;

  /// Tells the folder's CMakeLists.txt where this program is, since it need not be installed.
  void note_home() const;

 private:
  std::string as_given(int step) const;
  std::optional<std::filesystem::path> replace(int step, const std::string& text) const;

  std::filesystem::path path_;
};

}  // namespace poolbook::workbook
