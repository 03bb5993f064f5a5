/// @file
/// Random delays that a seed can repeat.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "../clock.hpp"

namespace poolbook::detail {

/// The SplitMix64 generator. Unlike the standard distributions, it gives the same values with
/// every standard library, and unrelated values for seeds that are close together.
class Jitter {
 public:
  explicit Jitter(std::optional<std::uint64_t> seed) : state_(seed ? *seed : time_of_day()) {}

  /// A time from zero up to `most`, evenly spread.
  Duration up_to(std::chrono::duration<double, Duration::period> most) {
    const double share = static_cast<double>(next() >> 11) * 0x1p-53;  // a double holds 53 bits
    return std::chrono::duration_cast<Duration>(most * share);
  }

 private:
  static std::uint64_t time_of_day() {
    return static_cast<std::uint64_t>(std::chrono::system_clock::now().time_since_epoch().count());
  }

  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  std::uint64_t state_;
};

}  // namespace poolbook::detail
