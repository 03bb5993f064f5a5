/// @file
/// What one caller asks of the pool.
#pragma once

#include <algorithm>
#include <chrono>
#include <optional>
#include <source_location>

#include "../options.hpp"

namespace poolbook::detail {

/// The arguments of one acquire() or try_acquire().
struct Request {
  Priority priority;
  std::source_location where;
  std::optional<std::chrono::milliseconds> timeout = std::nullopt;  ///< Unset: do not wait.
  bool validated = false;  ///< Run both checks, whatever the options say.
};

/// The end of a request's timeout. It is fixed at the first wait: reading the clock costs as much
/// as the rest of a loan, and most loans never wait.
class Deadline {
 public:
  TimePoint get(std::chrono::milliseconds timeout) {
    using std::chrono::milliseconds;
    if (!at_) {
      at_ = std::chrono::steady_clock::now() +
            std::clamp<milliseconds>(timeout, milliseconds(0), longest_time);
    }
    return *at_;
  }

 private:
  std::optional<TimePoint> at_;
};

}  // namespace poolbook::detail
