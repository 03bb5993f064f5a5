/// @file
/// What one caller asks of the pool.
#pragma once

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <optional>
#include <source_location>

#include "../options.hpp"

namespace poolbook::detail {

/// How a stop token reaches a caller that waits. The pool's lock guards it.
struct Interruption {
  bool requested = false;
  std::condition_variable* sleeper = nullptr;  ///< Set while the caller sleeps.
};

/// The arguments of one acquire() or try_acquire().
struct Request {
  Priority priority;
  bool waits = true;
  bool validated = false;  ///< Run both checks, whatever the options say.
  std::source_location where;
  Timeout timeout{};
  Interruption* interruption = nullptr;
};

/// A timeout cut to the range that a clock can add. Not a number counts as zero.
inline Duration saturate(Timeout timeout) {
  if (!(timeout > Timeout::zero())) return Duration::zero();
  return std::chrono::ceil<Duration>(std::min<Timeout>(timeout, longest_time));
}

/// The end of a request's timeout. It is fixed at the first wait: reading the clock costs more
/// than the rest of a loan, and most loans never wait.
class Deadline {
 public:
  TimePoint get(Timeout timeout) {
    if (!at_) at_ = std::chrono::steady_clock::now() + saturate(timeout);
    return *at_;
  }

 private:
  std::optional<TimePoint> at_;
};

}  // namespace poolbook::detail
