/// @file
/// What each exercise starts from, what it has to pass, and in which order to go about it.
#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "driver/pool_file.hpp"
#include "protocol/invariant.hpp"

/// The exercises: a learner's folder, progress, watching, hints, playing and grading.
namespace poolbook::workbook {

/// What a learner's file for `step` is called: "step2.hpp".
std::string file_name(int step);

/// The step whose exercise is called as `file` is, or 0 if there is none.
int step_named_by(const std::filesystem::path& file);

/// The file that a learner starts `step` from.
PoolFile starter(int step);

/// Whether `file` is still the starter of `step`, or its placeholder(). Line ends and a byte-order
/// mark do not count.
bool is_untouched(const std::filesystem::path& file, int step);

/// The faults and properties that `step` requires, in the order in which to mend them.
std::vector<std::string> checks_of(int step);

/// Step 4 is too much to do at once, so it comes in parts.
struct Part {
  int number;              ///< From 1, as in the starter's TODOs.
  std::string_view title;  ///< What it is about.
};

/// The parts of step 4, in order.
const std::array<Part, 4>& parts();

/// The part of step 4 that mends `check` when it breaks `invariant`. Null if the starter survives
/// the check, or if it is a property, which needs every part.
const Part* part_mending(std::string_view check, Invariant invariant);

/// Whether this break of `check` has to wait for a later part than the check's own.
bool waits_for_later_part(std::string_view check, Invariant invariant);

}  // namespace poolbook::workbook
