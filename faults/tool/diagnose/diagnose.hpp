/// @file
/// Finds what a broken run proves about its cause. It never decides a verdict.
#pragma once

#include <functional>

#include "protocol/finding.hpp"

namespace poolbook::diagnose {

/// Further runs of the same pool, for what one run leaves open. Each is made only if needed.
struct Experiments {
  /// Repeats the run, wakes the sleeper at its end, and tells whether that goes on.
  std::function<bool()> rouse;
  /// A run with one caller and no fault, which shows what each member counts.
  std::function<protocol::Record()> census;
};

/// The cause of the break in `record`, or Proof::none.
protocol::Finding find_cause(const protocol::Record& record, const Experiments& experiments);

}  // namespace poolbook::diagnose
