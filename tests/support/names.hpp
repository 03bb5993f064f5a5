// Names for parameterised test cases.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace poolbook::test {

// GoogleTest allows no hyphen in a name.
inline std::string identifier(std::string_view name) {
  std::string result(name);
  std::replace(result.begin(), result.end(), '-', '_');
  return result;
}

}  // namespace poolbook::test
