/// @file
/// A runner's job for one fault: search its runs, or repeat one schedule.
#pragma once

#include "check/scenario.hpp"

namespace poolbook::check {

/// Does the journal's job for `scenario`, and ends the process.
[[noreturn]] void explore(const Plugin& plugin, const Scenario& scenario);

}  // namespace poolbook::check
