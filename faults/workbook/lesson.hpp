/// @file
/// A step's lesson, from the book's source, for the terminal.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "report/text.hpp"

namespace poolbook::workbook {

/// The lesson of `step`, as at least one page of at most `rows` lines.
std::vector<std::string> lesson_pages(int step, std::size_t rows, const report::Style& style);

}  // namespace poolbook::workbook
