#include "course/sheet.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "base/files.hpp"
#include "course/submission.hpp"
#include "protocol/results.hpp"

namespace poolbook::course {
namespace {

constexpr std::uintmax_t kLargestSheet = 16 << 20;
constexpr std::size_t kMostRowsAboveHeader = 20;

bool is_empty_row(const Sheet::Row& row) { return std::ranges::all_of(row, &std::string::empty); }

// Empty if a quote is never closed.
std::vector<Sheet::Row> rows_in(std::string_view text, char separator) {
  std::vector<Sheet::Row> rows{{""}};
  bool in_quotes = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    std::string& cell = rows.back().back();
    if (in_quotes && text.substr(i, 2) == "\"\"") {
      cell += text[i++];
    } else if (text[i] == '"' && (in_quotes || cell.find_first_not_of(' ') == std::string::npos)) {
      in_quotes = !in_quotes;
    } else if (!in_quotes && text[i] == separator) {
      rows.back().emplace_back();
    } else if (!in_quotes && (text[i] == '\n' || text[i] == '\r')) {
      rows.push_back({""});
    } else {
      cell += text[i];
    }
  }
  if (in_quotes) return {};
  for (Sheet::Row& row : rows) {
    for (std::string& cell : row) {
      boost::replace_all(cell, "\u00A0", " ");
      boost::trim(cell);
    }
  }
  std::erase_if(rows, is_empty_row);
  return rows;
}

}  // namespace

std::optional<std::size_t> Sheet::column(const std::vector<std::string_view>& names) const {
  for (const std::string_view name : names) {
    const auto found = std::ranges::find(header, name, lower_case);
    if (found != header.end()) return static_cast<std::size_t>(found - header.begin());
  }
  return std::nullopt;
}

std::string Sheet::text() const {
  std::string text;
  const auto add = [&](Row row) {
    for (std::string& cell : row) {
      if (cell.find_first_of(",;\"\r\n") != std::string::npos) cell = quoted_cell(cell);
    }
    text += fmt::format("{}\r\n", fmt::join(row, ","));
  };
  add(header);
  std::ranges::for_each(rows, add);
  return text;
}

Sheet read_sheet(const std::filesystem::path& file, const std::vector<std::string_view>& headings) {
  if (std::filesystem::is_regular_file(file) && std::filesystem::file_size(file) > kLargestSheet) {
    throw NoVerdict(file.string() + " is larger than the limit of 16 MiB");
  }
  std::string text = read_file(file);
  if (text.starts_with("\uFEFF")) text.erase(0, 3);
  Sheet sheet;
  std::ptrdiff_t most = 0;
  for (const char separator : {',', ';', '\t'}) {
    const std::vector<Sheet::Row> rows = rows_in(text, separator);
    for (std::size_t i = 0; i < std::min(rows.size(), kMostRowsAboveHeader); ++i) {
      const auto known = std::ranges::count_if(rows[i], [&](const std::string& cell) {
        return std::ranges::count(headings, lower_case(cell)) > 0;
      });
      if (known <= most) continue;
      most = known;
      sheet = {rows[i], {rows.begin() + static_cast<std::ptrdiff_t>(i) + 1, rows.end()}};
    }
  }
  if (most == 0) {
    throw NoVerdict(fmt::format(
        "{} is not a table with a column called {}. Download it in English, or save it as "
        "\"CSV UTF-8\".",
        file.string(), fmt::join(headings, ", ")));
  }
  while (sheet.header.back().empty()) sheet.header.pop_back();
  for (Sheet::Row& row : sheet.rows) row.resize(sheet.header.size());
  return sheet;
}

std::string quoted_cell(std::string_view text) {
  return '"' + boost::replace_all_copy(std::string(text), "\"", "\"\"") + '"';
}

std::string no_formula(const std::string& text) {
  const std::size_t first = text.find_first_not_of(" \n");
  return first != std::string::npos && first == text.find_first_of("=+-@") ? '\'' + text : text;
}

}  // namespace poolbook::course
