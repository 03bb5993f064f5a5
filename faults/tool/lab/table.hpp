/// @file
/// Fills a table, reads it back, and turns its columns into plots.
#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "lab/findings.hpp"

namespace poolbook::lab {

/// A time in milliseconds.
double in_ms(std::chrono::nanoseconds time);
/// A time in seconds.
double in_seconds(std::chrono::nanoseconds time);

/// A cell that holds a number of things.
Cell count_cell(const char* key, const char* label, const char* things, std::size_t count);
/// A cell that holds a time, in milliseconds.
Cell time_cell(const char* key, const char* label, std::chrono::nanoseconds time);
/// A cell that holds `part` as a percentage of `whole`, or zero if that is zero.
Cell share_cell(const char* key, const char* label, std::size_t part, std::size_t whole);

/// The figure under `key`. Throws std::out_of_range if there is none.
double figure(const Row& row, std::string_view key);

/// One column as a line, with a point for each row at the `x` of the same index.
Series line_of(std::string name, const std::vector<double>& x, const std::vector<Row>& rows,
               std::string_view key);
/// A row as a lone point: one of its figures against another.
Series point_of(std::string name, const Row& row, std::string_view x_key, std::string_view y_key);
/// A plot of one column, with a bar for each row.
Plot bars_of(std::string name, std::string title, const std::vector<Row>& rows,
             std::string_view key);

}  // namespace poolbook::lab
