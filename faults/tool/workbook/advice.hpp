/// @file
/// What a learner is told about a failure: the run that shows it, and hints.
#pragma once

#include <string>

#include "report/text.hpp"
#include "workbook/standing.hpp"

namespace poolbook::workbook {

/// A hint has this many levels: a question, the idea, the shape of the code.
inline constexpr int kHintLevels = 3;

/// "workbook/step2.hpp fails overload", with its part if the step has parts.
std::string headline(const Standing& standing, const Goal& goal);

/// The run in which `goal` breaks.
std::string failure_text(const Goal& goal, const report::Style& style);

/// The first `levels` levels of the hint for the fault and the invariant that broke.
std::string hint_text(const Goal& goal, int step, int levels, const report::Style& style);

}  // namespace poolbook::workbook
