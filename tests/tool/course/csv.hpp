// Reads what `grade` writes, without any of its code.
#pragma once

#include <regex>
#include <stdexcept>
#include <string>
#include <vector>

namespace poolbook::test {

// RFC 4180, strictly.
inline std::vector<std::vector<std::string>> csv_rows(const std::string& text) {
  const std::regex cell(R"re((?:"((?:[^"]|"")*)"|([^",\r\n]*))(,|\r\n))re");
  std::vector<std::vector<std::string>> rows(1);
  std::smatch match;
  for (auto at = text.begin(); at != text.end(); at = match[0].second) {
    if (!std::regex_search(at, text.end(), match, cell, std::regex_constants::match_continuous)) {
      throw std::runtime_error("not CSV: " + std::string(at, text.end()));
    }
    rows.back().push_back(std::regex_replace(match.str(1), std::regex("\"\""), "\"") +
                          match.str(2));
    if (match[3] != ",") rows.emplace_back();
  }
  rows.pop_back();
  return rows;
}

}  // namespace poolbook::test
