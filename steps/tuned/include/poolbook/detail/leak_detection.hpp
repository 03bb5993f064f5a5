/// @file
/// Who holds the objects, and who has held one too long.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdio>
#include <functional>
#include <string>
#include <vector>

#include "../leak.hpp"
#include "../options.hpp"
#include "hooks.hpp"
#include "slots.hpp"

namespace poolbook::detail {

/// Names the oldest few loans, for a timeout's message. Call it under the lock.
template <class T>
std::string describe_holders(const Slots<T>& slots, TimePoint time) {
  std::vector<Leak> loans;
  for (const Slot<T>& slot : slots.all()) {
    if (const auto loan = slot.loan.current(time)) loans.push_back(*loan);
  }
  const std::size_t shown = std::min<std::size_t>(loans.size(), 5);
  std::partial_sort(loans.begin(), loans.begin() + static_cast<std::ptrdiff_t>(shown), loans.end(),
                    [](const Leak& a, const Leak& b) { return a.age > b.age; });
  std::string text;
  for (std::size_t i = 0; i < shown; ++i) {
    text += i == 0 ? "; held by " : ", ";
    text += to_string(loans[i]);
  }
  if (shown < loans.size()) text += ", and " + std::to_string(loans.size() - shown) + " more";
  return text;
}

/// Passes a leak to the user. Call it without the lock. It allocates nothing.
inline void report(const Options& options, const Leak& leak) {
  if (options.on_leak) {
    completes(options.on_leak, leak);
  } else {
    std::fprintf(stderr, "poolbook: possible leak: held by %s:%u for %lld ms\n",
                 leak.where.file_name(), static_cast<unsigned>(leak.where.line()),
                 static_cast<long long>(leak.age / std::chrono::milliseconds(1)));
  }
}

}  // namespace poolbook::detail
