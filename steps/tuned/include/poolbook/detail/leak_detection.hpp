/// @file
/// Who holds the objects, and who has held one too long.
#pragma once

#include <algorithm>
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

/// The loans that have reached `threshold` since the last call. Call it under the lock.
template <class T>
std::vector<Leak> find_new_leaks(Slots<T>& slots, TimePoint time, Duration threshold) {
  std::vector<Leak> leaks;
  for (Slot<T>& slot : slots.all()) {
    Loan& loan = slot.loan;
    if (slot.state != SlotState::lent || loan.reported || time - loan.since < threshold) continue;
    leaks.push_back({loan.where, time - loan.since});
    loan.reported = true;
  }
  return leaks;
}

/// Names the oldest few loans, for a timeout's message. Call it under the lock.
template <class T>
std::string describe_holders(const Slots<T>& slots, TimePoint time) {
  std::vector<Leak> loans;
  for (const Slot<T>& slot : slots.all()) {
    if (slot.state == SlotState::lent) loans.push_back({slot.loan.where, time - slot.loan.since});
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

/// Passes a leak to the user. Call it without the lock.
inline void report(const Options& options, const Leak& leak) {
  if (options.on_leak) {
    completes(options.on_leak, leak);
  } else {
    std::fprintf(stderr, "poolbook: possible leak: held by %s\n", to_string(leak).c_str());
  }
}

}  // namespace poolbook::detail
