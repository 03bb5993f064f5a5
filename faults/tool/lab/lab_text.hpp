/// @file
/// What a lab found, for a terminal.
#pragma once

#include <string>
#include <vector>

#include "lab/lab.hpp"
#include "report/text.hpp"

namespace poolbook::lab {

/// The labs, each with its question.
std::string labs_text(const std::vector<Lab>& labs, const report::Style& style);

/// A lab's question, and then each experiment: its setup, table, plots and reading.
std::string lab_text(const Lab& lab, const std::vector<Experiment>& experiments,
                     const report::Style& style);

/// Rows of figures, under headings with units.
std::string table_text(const std::vector<Row>& rows, const report::Style& style);

}  // namespace poolbook::lab
