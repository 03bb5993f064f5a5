// Makes a pool to test with out of a reference.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "runner/files.hpp"
#include "runner/pool_file.hpp"

namespace poolbook::test {

// `text` with `after` in place of each `before`, of which there must be one at least.
inline std::string replaced(std::string text, std::string_view before, std::string_view after) {
  std::size_t at = text.find(before);
  if (at == std::string::npos) throw std::logic_error("nothing to replace: " + std::string(before));
  for (; at != std::string::npos; at = text.find(before, at + after.size())) {
    text.replace(at, before.size(), after);
  }
  return text;
}

// Step 2, with `top` before it and `statement` at the start of acquire().
inline std::string step2_with(std::string_view top, std::string_view statement) {
  return std::string(top) + '\n' +
         replaced(read_file(reference(2).path), "T* acquire() {",
                  "T* acquire() { " + std::string(statement));
}

}  // namespace poolbook::test
