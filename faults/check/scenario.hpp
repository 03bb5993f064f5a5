/// @file
/// How a file in faults/scenarios describes its fault. Adding a fault is adding such a file.
#pragma once

#include <chrono>
#include <concepts>
#include <string_view>
#include <utility>
#include <vector>

#include "check/caller.hpp"
#include "check/stage.hpp"
#include "results/fault.hpp"

namespace poolbook::check {

/// The steps that a run makes sense for.
struct Steps {
  int first = 2;      ///< Step 1 has no cap and no lock, so few runs suit it.
  int last = kTuned;  ///< Runs with bare pointers end at step 3.

  /// Whether `step` is one of them.
  bool include(int step) const { return first <= step && step <= last; }
};

/// For the runs of the tuned pool's own faults.
inline constexpr Steps kTunedOnly{kTuned};

/// One caller of a run.
struct Part {
  /// A caller that starts at once.
  template <std::invocable<Caller&> Script>
  Part(Script what) : script(std::move(what)) {}
  /// A caller that starts after `time`.
  Part(sim::Duration time, Caller::Script what) : delay(time), script(std::move(what)) {}

  sim::Duration delay{0};  ///< When it starts.
  Caller::Script script;   ///< What it does.
};

/// The commonest script: borrows, holds the object for `time`, and gives it back.
inline Caller::Script uses(sim::Duration time = {}, std::chrono::milliseconds timeout = kPatient) {
  return [=](Caller& caller) { caller.use(time, timeout); };
}

/// One small story, of which every schedule is tried. Small ones find more, so keep each to the
/// fewest callers and the lowest cap that can show its bug.
struct Run {
  std::string_view story;     ///< What happens, in a sentence.
  Steps steps = {};           ///< Whom it is for.
  Setting setting = {};       ///< The cap, and other conditions.
  std::vector<Part> callers;  ///< A, B, C and so on.
};

/// A fault and the runs that inject it. A fault with no run for a step cannot happen there.
struct Scenario {
  FaultInfo info;         ///< The words.
  std::vector<Run> runs;  ///< Simplest first, because the first break is the one that is shown.
};

/// Adds a scenario to the catalogue when the program starts.
struct Registration {
  /// Adds `scenario`.
  explicit Registration(Scenario scenario);
};

/// The scenario called `name`, or null.
const Scenario* find_scenario(std::string_view name);

}  // namespace poolbook::check

/// Where scenarios are written, with Caller, Hook, Mishap and `10ms` in scope.
namespace poolbook::scenarios {
using namespace check;
using namespace std::chrono_literals;
}  // namespace poolbook::scenarios
