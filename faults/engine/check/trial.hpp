/// @file
/// Learns how a pool behaves by using it. Nothing is judged here.
#pragma once

#include "check/execution.hpp"

namespace poolbook::check {

/// Does the job's experiment, fills in the outcome's Trial, and ends the process.
[[noreturn]] void try_out(const Session& session);

}  // namespace poolbook::check
