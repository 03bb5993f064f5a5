/// @file
/// CSV, as spreadsheets save it. Cells stay the bytes that they were.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace poolbook::course {

/// A table with a header. Every row is as wide as that.
struct Sheet {
  using Row = std::vector<std::string>;  ///< Cells, without the spaces around them.

  Row header;             ///< The columns' names.
  std::vector<Row> rows;  ///< Those that are not empty.

  /// The first of `names`, which are in lower case, that a column has in any case.
  std::optional<std::size_t> column(const std::vector<std::string_view>& names) const;
  /// RFC 4180.
  std::string text() const;
};

/// Reads `file`, with commas, semicolons or tabs. Its header is the row that has the most of
/// `headings`, and what is above that is dropped. Throws NoVerdict if no row has any.
Sheet read_sheet(const std::filesystem::path& file, const std::vector<std::string_view>& headings);

/// `text` in quotes, as one cell.
std::string quoted_cell(std::string_view text);

/// A spreadsheet runs a cell that starts like a formula, even a quoted one. An apostrophe stops it.
std::string no_formula(const std::string& text);

}  // namespace poolbook::course
