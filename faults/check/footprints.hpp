/// @file
/// Follows the pool's code from one basic block to the next; the compiler reports each one.
///
/// Counting blocks finds an endless loop at the same place every time, with no timer. Their
/// addresses give a line to a call's start and end, when the pool has no frame on the stack.
#pragma once

#include <cstdint>

#include "results/journal.hpp"

/// Where the pool's code has been.
namespace poolbook::check::footprints {

/// How many blocks the pool has run in this process.
std::uint64_t total();
/// Says that the pool got somewhere, so it has not been looping so far.
void made_progress();

/// Until the next call, fills `frames` with the first blocks that run. Null stops that.
void record_next(journal::Frames* frames);
/// The blocks that ran last, latest first.
journal::Frames latest();

}  // namespace poolbook::check::footprints
