/// @file
/// A runner's job for one fault: search its stories, or repeat one schedule.
#pragma once

#include "check/scenario.hpp"

namespace poolbook::check {

/// Does the journal's job for `fault`, and ends the process.
[[noreturn]] void explore(const Session& session, const Fault& fault);

}  // namespace poolbook::check
