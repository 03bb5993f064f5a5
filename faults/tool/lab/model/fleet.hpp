/// @file
/// Many replicas of one service, side by side.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "lab/model/crowd.hpp"
#include "lab/model/dice.hpp"

namespace poolbook::lab {

/// Runs `replica` on `count` threads that start together, each with a seed of its own, and returns
/// when all have ended.
inline void run_fleet(std::size_t count, Dice dice,
                      const std::function<void(std::uint64_t seed)>& replica) {
  Crowd fleet;
  for (std::size_t i = 0; i < count; ++i) {
    fleet.start([&replica, seed = dice.seed()] { replica(seed); });
  }
}

}  // namespace poolbook::lab
