/// @file
/// What the pool counts, and how that becomes a Stats.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "../stats.hpp"
#include "histogram.hpp"
#include "slots.hpp"
#include "validation.hpp"

namespace poolbook::detail {

/// The running totals of one pool. Call it under the lock.
struct Metrics {
  Stats totals;     ///< Only its counters are kept up to date.
  Histogram waits;  ///< Of callers that slept. The slots count the others.

  void count_destruction(Verdict verdict, bool destroy_threw) {
    ++totals.destructions;
    if (verdict == Verdict::invalid) ++totals.validation_failures;
    if (verdict == Verdict::reset_failed) ++totals.reset_failures;
    if (verdict == Verdict::expired) ++totals.expirations;
    if (verdict == Verdict::idle_too_long) ++totals.idle_evictions;
    if (destroy_threw) ++totals.destroy_failures;
  }

  /// The totals, the wait percentiles, and all that the slots can tell.
  template <class T>
  Stats snapshot(const Slots<T>& slots, TimePoint time) const {
    Stats stats = totals;
    stats.idle = slots.idle();
    Histogram all_waits = waits;
    std::vector<Duration> ages;
    for (const Slot<T>& slot : slots.all()) {
      if (slot.state == SlotState::lent) ++stats.borrowed;
      if (slot.made_at) ages.push_back(time - *slot.made_at);
      all_waits.record(Duration::zero(), slot.loan.instant());
    }
    stats.wait_p50 = all_waits.percentile(50);
    stats.wait_p99 = all_waits.percentile(99);
    if (ages.empty()) return stats;
    const auto median = ages.begin() + static_cast<std::ptrdiff_t>((ages.size() - 1) / 2);
    std::nth_element(ages.begin(), median, ages.end());
    stats.age_min = *std::min_element(ages.begin(), ages.end());
    stats.age_p50 = *median;
    stats.age_max = *std::max_element(ages.begin(), ages.end());
    return stats;
  }
};

}  // namespace poolbook::detail
