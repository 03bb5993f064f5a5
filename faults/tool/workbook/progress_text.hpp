/// @file
/// Progress in words, for `watch`.
#pragma once

#include <string>

#include "report/text.hpp"
#include "workbook/progress.hpp"

namespace poolbook::workbook {

/// One line for all the steps, with `current` in brackets.
std::string progress_line(const Progress& progress, int current, const report::Style& style);

/// What the last save fixed and what it broke. Empty if it did neither.
std::string effect_text(const Standing& standing, const report::Style& style);

/// Every step, and every goal of `current`.
std::string list_text(const Progress& progress, int current, const report::Style& style);

}  // namespace poolbook::workbook
