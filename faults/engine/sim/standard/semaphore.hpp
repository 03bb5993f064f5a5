/// @file
/// The simulated `<semaphore>`.
#pragma once

#include <climits>
#include <cstddef>

#include "sim/permits.hpp"
#include "sim/standard/chrono.hpp"

namespace poolbook::sim::standard {

template <std::ptrdiff_t Most = INT_MAX>
class counting_semaphore {
 public:
  constexpr explicit counting_semaphore(std::ptrdiff_t count) : permits_(count) {}

  static constexpr std::ptrdiff_t max() noexcept { return Most; }

  void release(std::ptrdiff_t count = 1) { permits_.release(count); }
  void acquire() { permits_.acquire(kNever); }
  bool try_acquire() noexcept { return permits_.acquire(now()); }
  bool try_acquire_for(WideDuration time) { return permits_.acquire(deadline_in(time)); }
  bool try_acquire_until(const auto& moment) { return permits_.acquire(deadline_at(moment)); }

 private:
  Permits permits_;
};

using binary_semaphore = counting_semaphore<1>;

}  // namespace poolbook::sim::standard
