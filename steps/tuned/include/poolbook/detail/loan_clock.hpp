/// @file
/// How the pool tells the time. One exact reading costs several times as much as a whole loan.
#pragma once

#include <time.h>

#include <chrono>

#include "../options.hpp"
#include "option_rules.hpp"

namespace poolbook::detail {

/// The exact time on the pool's clock.
inline TimePoint now(const Options& options) {
  return options.clock ? options.clock() : std::chrono::steady_clock::now();
}

/// The steady clock as of the kernel's last tick, so a few milliseconds ago.
inline TimePoint last_tick() {
#ifdef CLOCK_MONOTONIC_COARSE
  timespec time;
  clock_gettime(CLOCK_MONOTONIC_COARSE, &time);
  return TimePoint(std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec));
#else
  return std::chrono::steady_clock::now();
#endif
}

/// Far longer than a tick, which is at most 10 ms.
inline constexpr std::chrono::seconds many_ticks{1};

/// The time for a loan's policies: one reading on the way out, and one on the way back. It is not
/// read if no policy will ask, and is last_tick() unless a policy is short enough to notice.
class LoanClock {
 public:
  explicit LoanClock(const Options& options)
      : options_(options),
        on_borrow_(is_on(options.max_lifetime) || is_on(options.validate_after_idle) ||
                   is_on(options.leak_threshold)),
        on_return_(is_on(options.max_lifetime) || is_on(options.validate_after_idle) ||
                   is_on(options.idle_timeout)),
        exact_(options.clock || is_short(options.validate_after_idle) ||
               is_short(options.idle_timeout) || is_short(options.leak_threshold)) {}

  bool is_read() const { return on_borrow_ || on_return_; }
  TimePoint on_borrow() const { return on_borrow_ ? read() : TimePoint(); }
  TimePoint on_return() const { return on_return_ ? read() : TimePoint(); }

 private:
  static bool is_short(Duration option) { return is_on(option) && option < many_ticks; }

  TimePoint read() const {
    if (exact_) [[unlikely]]
      return now(options_);
    return last_tick();
  }

  const Options& options_;
  const bool on_borrow_;
  const bool on_return_;
  const bool exact_;
};

}  // namespace poolbook::detail
