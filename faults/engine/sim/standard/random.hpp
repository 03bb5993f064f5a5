/// @file
/// The simulated `random_device`, so that a pool with jitter gets the same verdict every time.
#pragma once

#include <climits>

#include "sim/engine.hpp"

namespace poolbook::sim::standard {

struct random_device {
  using result_type = unsigned;

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return UINT_MAX; }
  result_type operator()() { return sim::entropy(); }
};

}  // namespace poolbook::sim::standard
