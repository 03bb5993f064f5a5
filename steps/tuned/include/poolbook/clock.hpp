/// @file
/// The units in which the tuned pool tells time.
#pragma once

#include <chrono>

namespace poolbook {

/// A length of time. Any whole `std::chrono` unit from nanoseconds up converts to it.
using Duration = std::chrono::steady_clock::duration;

/// A moment on the pool's clock.
using TimePoint = std::chrono::steady_clock::time_point;

/// How long a caller may wait. Every `std::chrono` duration converts to it without overflow, and
/// more than 100 years counts as 100 years.
using Timeout = std::chrono::duration<double, std::milli>;

namespace detail {

/// The longest time that the pool adds to a moment. Much more would overflow into the past.
inline constexpr std::chrono::years longest_time{100};

}  // namespace detail
}  // namespace poolbook
