/// @file
/// A step's lesson, from the book's source, for the terminal.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "report/text.hpp"

namespace poolbook::workbook {

/// The lesson of `step`, as plain text. Where the book shows a run or the answer, it names the
/// command that does. `program` is what to type to start poolbook.
std::string lesson_text(int step, const std::string& program, const report::Style& style);

/// `text` as at least one page of at most `rows` lines, cut between paragraphs where it can be.
std::vector<std::string> pages_of(const std::string& text, std::size_t rows);

}  // namespace poolbook::workbook
