/// @file
/// Step 2's property: callers past the cap wait, and each release serves exactly one of them.
#pragma once

#include "properties/step1.hpp"

namespace poolbook::properties {

/// @cond
// [property]
// The model now has a cap, and so it has waiters.
inline void step2_model() {
  const std::size_t cap = any_cap();
  behaves_like<Acquire, Release>({cap}, {.cap = cap, .strict_cap = true, .in_turns = true});
}
// [property]
/// @endcond

}  // namespace poolbook::properties
