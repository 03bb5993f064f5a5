/// @file
/// The learner's loop: save, see the next failure, ask for a hint.
#pragma once

#include <string>

#include "workbook/folder.hpp"

namespace poolbook::workbook {

/// Watches `folder` until the learner quits. It starts at `step` or, if that is 0, at the first
/// step that does not pass. `program` is what to type to start poolbook.
void watch(const Folder& folder, int step, const std::string& program);

/// Watches one pool, which need not be in a workbook, until the learner quits.
void watch(const PoolFile& file);

}  // namespace poolbook::workbook
