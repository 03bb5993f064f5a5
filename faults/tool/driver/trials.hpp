/// @file
/// Learns by experiment what no type says of a pool: its cap, and what it does when full.
#pragma once

#include <stop_token>

#include "driver/compile.hpp"

namespace poolbook {

/// Completes `pool.recognised`. Throws Question if the pool cannot be used as it was recognised.
void learn_habits(CompiledPool& pool, const std::stop_token& stop);

}  // namespace poolbook
