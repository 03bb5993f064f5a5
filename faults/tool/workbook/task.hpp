/// @file
/// An exercise without its starter, since each starter is the answer to the step before.
#pragma once

#include <string>

namespace poolbook::workbook {

/// What a handout has for `step`, from 2 on: the interface and the starter's TODOs, and no pool.
std::string placeholder(int step);

/// The same task, above the learner's own `earlier` file.
std::string carried_forward(const std::string& earlier, int step);

}  // namespace poolbook::workbook
