/// @file
/// Cuts excerpts out of source files. It goes by indentation, which the formatter keeps true.
#pragma once

#include <cstddef>
#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace poolbook::book {

/// A line of a listing.
struct Line {
  int number = 0;         ///< From 1; 0 if it has none.
  std::string text;       ///< With its indentation.
  std::string mark = {};  ///< Empty, or its class in book.css: added, removed, gap, key or named.
};

/// Lines that are shown together.
using Lines = std::vector<Line>;

/// The number of spaces that `line` starts with.
std::size_t indent_of(const Line& line);

/// The lines of `file`, without the documentation comments: the book says that in its own words.
Lines read_code(const std::filesystem::path& file);

/// The function or class that starts at the first line after line `number`.
Lines declaration_after(const Lines& code, int number);

/// The function or class whose first line starts with `start`. Throws unless just one does.
Lines declaration(const Lines& code, std::string_view start);

/// The lines called `numbers`, with `mark`, and those within `context` lines of one.
Lines around(const Lines& code, const std::set<int>& numbers, int context, const char* mark);

/// What stands between the two `// [name]` lines. Throws if they are not there.
Lines snippet(const Lines& code, std::string_view name);

}  // namespace poolbook::book
