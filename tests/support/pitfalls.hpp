// The pitfalls in two groups. Each of the tuned pool's takes seconds to compile.
#pragma once

#include <vector>

#include "driver/pitfall.hpp"

namespace poolbook::test {

inline std::vector<Pitfall> pitfalls_where(bool in_course) {
  std::vector<Pitfall> some = pitfalls();
  std::erase_if(
      some, [=](const Pitfall& one) { return step_numbered(one.step).in_course() != in_course; });
  return some;
}

inline std::vector<Pitfall> pitfalls_of_the_course() { return pitfalls_where(true); }
inline std::vector<Pitfall> pitfalls_of_the_tuned_pool() { return pitfalls_where(false); }

}  // namespace poolbook::test
