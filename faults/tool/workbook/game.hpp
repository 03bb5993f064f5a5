/// @file
/// The player is the scheduler, and tries to break a compiled pool.
#pragma once

#include <string>

#include "driver/pool_file.hpp"
#include "driver/trace.hpp"
#include "protocol/fault.hpp"

namespace poolbook::workbook {

/// Plays `fault` against `pool`, which is called `name` on the screen, until the player quits or
/// the input ends. Throws NoVerdict if the pool does not compile, or the fault cannot happen to it.
void play_game(const FaultInfo& fault, const PoolFile& pool, const std::string& name,
               Detail detail);

}  // namespace poolbook::workbook
