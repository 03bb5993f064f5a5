/// @file
/// What a lab found, for a terminal.
#pragma once

#include <string>
#include <vector>

#include "lab/lab.hpp"
#include "report/text.hpp"

namespace poolbook::report {

/// The labs, each with its question.
std::string labs_text(const std::vector<lab::Lab>& labs, const Style& style);

/// A lab's question, and then each experiment: its setup, table, plots and reading.
std::string lab_text(const lab::Lab& lab, const std::vector<lab::Experiment>& experiments,
                     const Style& style);

/// Rows of figures, under headings with units.
std::string table_text(const std::vector<lab::Row>& rows, const Style& style);

}  // namespace poolbook::report
