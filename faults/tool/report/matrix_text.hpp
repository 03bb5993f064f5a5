/// @file
/// The matrix for the terminal.
#pragma once

#include <string>
#include <string_view>

#include "protocol/results.hpp"
#include "report/text.hpp"

namespace poolbook::report {

/// "ok", "X" or "-".
std::string_view mark(Verdict verdict);

/// Faults by steps, with each fix and a key, in 80 columns.
std::string matrix_text(const Matrix& matrix, const Style& style);

}  // namespace poolbook::report
