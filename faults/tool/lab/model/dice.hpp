/// @file
/// Random draws that a seed repeats.
#pragma once

#include <chrono>
#include <cmath>
#include <cstdint>
#include <random>

#include "sim/engine.hpp"

namespace poolbook::lab {

/// The standard fixes what its engines draw but not what its distributions do, so these are ours.
class Dice {
 public:
  /// Starts the sequence that `seed` names.
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  /// A seed for something that needs dice of its own.
  std::uint64_t seed() { return engine_(); }

  /// Evenly spread from 0 to below 1.
  double share() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }

  /// Evenly spread from zero to `most`.
  sim::Duration up_to(sim::Duration most) {
    return std::chrono::round<sim::Duration>(most * share());
  }

  /// Exponentially spread, as are the gaps between independent events.
  sim::Duration around(sim::Duration mean) {
    return std::chrono::round<sim::Duration>(mean * -std::log1p(-share()));
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace poolbook::lab
