/// @file
/// Schedules drawn at random.
#pragma once

#include <cstddef>
#include <cstdint>

#include "sim/chooser.hpp"

namespace poolbook::sim {

/// Draws one schedule from a seed, the same on every machine. Seed 0 disturbs nothing.
class RandomChooser : public Chooser {
 public:
  /// The seed also sets how often the run is disturbed: from every second choice to every 16th.
  explicit RandomChooser(std::uint64_t seed) : state_(seed), calm_(2U << (seed % 4)) {}

  std::size_t choose(const Choice& choice) override {
    if (state_ == 0) return 0;
    const std::size_t among = draw() % calm_ == 0 ? choice.options : choice.free;
    return draw() % among;
  }

 private:
  // Knuth's 64-bit linear congruential generator. Its high bits are the good ones.
  std::uint64_t draw() {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return state_ >> 33;
  }

  std::uint64_t state_;
  unsigned calm_;
};

}  // namespace poolbook::sim
