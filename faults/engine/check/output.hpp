/// @file
/// Catches what a pool prints. It is counted and not timed, so a flood is the same on any machine.
#pragma once

#include <string_view>

/// Where a pool's standard output and error go.
namespace poolbook::check::output {

/// Takes over the C and C++ standard streams. `on_flood` is called when one run prints too much.
void capture(void (*on_flood)());
/// Gives a new run its full allowance.
void begin_run();
/// The message of the assertion that failed last, or nothing.
std::string_view failed_assertion();

}  // namespace poolbook::check::output
