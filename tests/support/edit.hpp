// Makes a pool to test with out of a reference.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "base/files.hpp"
#include "driver/pitfall.hpp"

namespace poolbook::test {

inline std::string reference_text(int step) { return read_file(reference(step).path); }
inline std::string pitfall_text(std::string_view name) {
  return read_file(pool_with(pitfall_called(name)).path);
}

// As an editor on Windows saves it.
inline std::string with_bom_and_crlf(const std::string& text) {
  std::string result = "\xEF\xBB\xBF";
  for (const std::string& line : lines_of(text)) result += line + "\r\n";
  return result;
}

// `text` with `after` in place of each `before`, of which there must be one at least.
inline std::string replaced(std::string text, std::string_view before, std::string_view after) {
  std::size_t at = text.find(before);
  if (at == std::string::npos) throw std::logic_error("nothing to replace: " + std::string(before));
  for (; at != std::string::npos; at = text.find(before, at + after.size())) {
    text.replace(at, before.size(), after);
  }
  return text;
}

// `text`, with each hunk of `diff` applied to the one place that it fits.
inline std::string patched(std::string text, const std::string& diff) {
  std::string before;
  std::string after;
  for (const std::string& line : lines_of(diff + "@@\n")) {
    if (line.starts_with("@@")) {
      if (!before.empty()) text = replaced(text, before, after);
      before = after = "";
      continue;
    }
    const std::string code = (line.empty() ? "" : line.substr(1)) + '\n';
    if (!line.starts_with('+')) before += code;
    if (!line.starts_with('-')) after += code;
  }
  return text;
}

// The reference of step 1, 2 or 3, with `statement` at the start of acquire().
inline std::string acquire_with(int step, std::string_view statement) {
  return replaced(reference_text(step), "T* acquire() {",
                  "T* acquire() { " + std::string(statement));
}

// The same for step 2, with `top` before it.
inline std::string step2_with(std::string_view top, std::string_view statement) {
  return std::string(top) + '\n' + acquire_with(2, statement);
}

}  // namespace poolbook::test
