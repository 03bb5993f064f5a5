/// @file
/// A trace for the terminal: one column per thread, one event per row.
#pragma once

#include <string>
#include <vector>

#include "protocol/results.hpp"
#include "report/text.hpp"

namespace poolbook::report {

/// Who holds what, in short: "#1 A, #2 idle (dirty)".
std::string objects_text(const std::vector<ObjectState>& objects);

/// The rows as a table. If `broken` is given, the last row is shown as its break. The middle of a
/// table of more than `most_rows` is left out.
std::string trace_text(const std::vector<Event>& trace, const Style& style,
                       const InvariantInfo* broken = nullptr, std::size_t most_rows = 40);

/// The story, the table, the source lines that it names, and the broken invariant.
std::string break_text(const Break& failure, const Style& style, std::size_t most_rows = 40);

/// Numbered source lines. The line at `marked`, if any, gets an arrow.
std::string source_text(const std::vector<Location>& lines, const Style& style,
                        const Location& marked = {});

}  // namespace poolbook::report
