/// @file
/// The simulated clocks, and deadlines on them.
#pragma once

#include <chrono>
#include <ctime>

#include "sim/engine.hpp"

namespace poolbook::sim::standard {

namespace clocks {

// The epochs differ, as real ones do, so mixing the clocks up goes wrong here too.
template <bool Steady>
struct VirtualClock {
  using duration = Duration;
  using rep = duration::rep;
  using period = duration::period;
  using time_point = std::chrono::time_point<VirtualClock>;
  static constexpr bool is_steady = Steady;
  static constexpr Duration kStart = std::chrono::hours(Steady ? 1'000 : 480'000);

  static time_point now() noexcept { return time_point(kStart + read_clock()); }

  static std::time_t to_time_t(const time_point& moment) noexcept {
    return std::chrono::duration_cast<std::chrono::seconds>(moment.time_since_epoch()).count();
  }
  static time_point from_time_t(std::time_t moment) noexcept {
    return time_point(std::chrono::seconds(moment));
  }
};

using steady_clock = VirtualClock<true>;
using system_clock = VirtualClock<false>;
using high_resolution_clock = system_clock;

}  // namespace clocks

// Wide enough for any duration's max(), which would overflow a count of nanoseconds.
using WideDuration = std::chrono::duration<long double, std::nano>;

inline Duration deadline_in(WideDuration time) {
  const long double left = time.count();
  if (left <= 0) return read_clock();
  if (left >= static_cast<long double>(kNever.count()) / 2) return kNever;
  return now() + std::chrono::round<Duration>(time);
}

template <class Clock, class Unit>
Duration deadline_at(const std::chrono::time_point<Clock, Unit>& moment) {
  const WideDuration present = Clock::now().time_since_epoch();
  return deadline_in(WideDuration(moment.time_since_epoch()) - present);
}

}  // namespace poolbook::sim::standard
