/// @file
/// Turns the record of a run into rows that a person can read. Each row's line is one that ran.
#pragma once

#include <vector>

#include "protocol/record.hpp"

namespace poolbook::report {

/// What happened in `record`. Unless `full`, only what a reader needs.
std::vector<Event> rows_of(const protocol::Record& record, bool full);

/// The break that ends `record`, as a last row for `rows`, which may be shortened to suit it.
void add_break_row(std::vector<Event>& rows, const protocol::Record& record, bool full);

}  // namespace poolbook::report
