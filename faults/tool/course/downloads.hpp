/// @file
/// Splits a class's download into one submission for each student.
#pragma once

#include <filesystem>
#include <vector>

#include "course/submission.hpp"

namespace poolbook::course {

/// How a path is read.
enum class Layout {
  detect,  ///< As a class if it is from Canvas, Moodle or Gradescope, or holds git clones.
  one,     ///< As one student's.
  each,    ///< As a class, with a folder, an archive or a pool file for each student.
};

/// The submissions in `paths`. Some are put in `scratch`, which must outlive them. Throws NoVerdict
/// if a path does not exist, or if the only one is an archive that cannot be unpacked.
Class submissions_in(const std::vector<std::filesystem::path>& paths, Layout layout,
                     const std::filesystem::path& scratch);

}  // namespace poolbook::course
