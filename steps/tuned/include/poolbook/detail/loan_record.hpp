/// @file
/// What a slot tells the metrics and leak detection about its loans.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <source_location>

#include "../leak.hpp"

namespace poolbook::detail {

/// The slot's holder writes it, with or without the lock. Anybody may read it under the lock.
///
/// These are the only orders in a loan that are weaker than sequential consistency, whose stores
/// would each cost as much as a swap. They feed reports, and never decide who has a slot.
class LoanRecord {
 public:
  /// Counts a loan that had no wait. Relaxed is enough: only the holder writes, and handing over
  /// the slot orders one holder after another.
  void count_instant() { instant_.store(instant() + 1, std::memory_order_relaxed); }
  std::uint64_t instant() const { return instant_.load(std::memory_order_relaxed); }

  void begin(std::source_location where, TimePoint time) {
    where_.store(where, std::memory_order_release);
    since_.store(time, std::memory_order_release);
  }

  void end() { since_.store(never, std::memory_order_release); }

  /// The loan that is out, if any. Whoever sees a start also sees that loan's line, or a later
  /// one's. Whoever sees a later line also sees the end() before it, and so looks at the start
  /// twice.
  std::optional<Leak> current(TimePoint time) const {
    const TimePoint since = since_;
    const std::source_location where = where_;
    if (since == never || since != since_.load()) return std::nullopt;
    return Leak{where, time - since};
  }

  /// The loan that is out, if it is `threshold` old and was not returned by an earlier call.
  std::optional<Leak> new_leak(TimePoint time, Duration threshold) {
    const std::optional<Leak> loan = current(time);
    if (!loan || loan->age < threshold || time - loan->age == reported_) return std::nullopt;
    reported_ = time - loan->age;
    return loan;
  }

 private:
  static constexpr TimePoint never = TimePoint::max();

  std::atomic<std::uint64_t> instant_ = 0;  // a pool-wide count would be a shared cache line
  std::atomic<std::source_location> where_;
  std::atomic<TimePoint> since_ = never;
  TimePoint reported_ = never;  // the start of the last loan reported; the lock guards it
};

}  // namespace poolbook::detail
