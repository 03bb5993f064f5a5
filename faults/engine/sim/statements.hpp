/// @file
/// Counts the statements and memory accesses of the code under test. The compiler's output has a
/// call before each statement. Counting finds an endless loop with no timer, at one place each
/// time.
#pragma once

#include <cstdint>

/// @cond
// How many more may pass before the engine has a look.
extern "C" [[gnu::visibility("hidden")]] std::uint64_t poolbook_fuel;
// Has that look, and refills. `statement` is false for a memory access.
extern "C" [[gnu::visibility("hidden")]] void poolbook_refuel(bool statement);
/// @endcond

/// What the code under test has run.
namespace poolbook::sim::statements {

/// Counts a memory access.
inline void count_access() {
  if (--poolbook_fuel == 0) poolbook_refuel(false);
}
/// How many statements and accesses all runs in this process have had.
std::uint64_t total();
/// Says that the code got somewhere, so it has not been looping so far.
void made_progress();
/// Starts to count for a new run.
void begin_run();

}  // namespace poolbook::sim::statements
