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

/// The rows as a table. If `broken` is given, the last row is shown as its break. Of a table of
/// more than `most_rows`, only the start and the end are shown.
std::string trace_text(const std::vector<Event>& trace, const Style& style,
                       const InvariantInfo* broken = nullptr, std::size_t most_rows = 40);

/// The diagnosis: its sentence, and the lines that it blames.
std::string diagnosis_text(const Break& failure, const Style& style);

/// The diagnosis, the story, the table and the broken invariant. `with_source` also lists each line
/// that the table names, for a reader who does not have the file open.
std::string break_text(const Break& failure, const Style& style, std::size_t most_rows = 40,
                       bool with_source = false);

/// Numbered source lines. The line at `marked`, if any, gets an arrow.
std::string source_text(const std::vector<Location>& lines, const Style& style,
                        const Location& marked = {});

}  // namespace poolbook::report
