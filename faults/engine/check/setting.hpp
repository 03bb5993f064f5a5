/// @file
/// The conditions of a run.
#pragma once

#include <chrono>
#include <cstddef>

#include "protocol/steps.hpp"

namespace poolbook::check {

/// The policies that a story turns on in the tuned pool. Zero is off.
struct Tuning {
  std::size_t min_idle = 0;                     ///< Upkeep keeps this many idle.
  std::chrono::milliseconds max_lifetime{0};    ///< No object this old may be lent.
  std::chrono::milliseconds idle_timeout{0};    ///< Upkeep destroys what is idle this long.
  std::chrono::milliseconds sweep_interval{0};  ///< Upkeep validates what is idle this often.
  /// Holds the pool to first come, first served, which is its default. It needs a cap of 1.
  bool in_order = false;
  /// The pool's own thread runs upkeep, at once and then this often. Off: only the callers do.
  std::chrono::milliseconds upkeep_interval{0};
};

/// What a story sets up before its callers start.
struct Setting {
  std::size_t cap = 1;      ///< The pool's cap or, if it takes none, the backend's.
  bool strict_cap = false;  ///< Holds even a pool that takes no cap to it.
  /// Callers that a pause separates are ordered, as if they shared a lock, so they cannot race.
  bool in_turns = false;
  bool spurious = false;      ///< Waits may end for no reason.
  Tuning tuning = {};         ///< The tuned pool's policies.
  bool audit = true;          ///< Whether a last caller borrows the full cap.
  bool bare_hooks = false;    ///< The pool gets `make`, and empty functions for the other hooks.
  std::size_t most_made = 0;  ///< If set: how many the pool may make after its constructor.
  /// Holds a pool in its own shape to `tuning`, and to lending nothing once it is closed.
  bool policies = false;
};

}  // namespace poolbook::check
