/// @file
/// What there is to say about a fault. Each file in faults/scenarios fills one of these in.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "results/invariant.hpp"

namespace poolbook {

/// The number of steps.
inline constexpr int kSteps = 4;
/// The tuned pool's place after the steps. Its faults stay out of the matrix.
inline constexpr int kTuned = 5;

/// Help with one way of failing a fault.
struct Hint {
  std::optional<Invariant> invariant;      ///< The break that it is for. Empty: any other.
  std::array<std::string_view, 3> levels;  ///< A question, the idea, the shape of the code.
};

/// A fault in words.
struct FaultInfo {
  std::string_view name;     ///< As on the command line.
  int order;                 ///< Its place in the matrix, lowest first.
  int from;                  ///< The first step that must survive it.
  bool headline = false;     ///< Whether it is one of the five to learn first.
  std::string_view story;    ///< What is injected.
  std::string_view fix;      ///< The cure, in a few words.
  std::string_view pitfall;  ///< The near miss that shows it best.
  std::vector<Hint> hints;   ///< The last one has no invariant.

  /// The hint for a break of `invariant`.
  const Hint& hint(Invariant invariant) const {
    for (const Hint& candidate : hints) {
      if (candidate.invariant == invariant) return candidate;
    }
    return hints.back();
  }
};

/// The faults that are run against a pool of `step`, in order.
std::vector<const FaultInfo*> faults_for(int step);

/// One of the small stories that inject a fault.
struct RunInfo {
  std::size_t index;       ///< Its place among all the fault's runs, as in a replay token.
  std::string_view story;  ///< What happens in it.
};

/// The runs of `fault` for a pool of `step`, simplest first. None: it cannot happen there.
std::vector<RunInfo> runs_of(const FaultInfo& fault, int step);

/// The fault called `name`, or null.
const FaultInfo* find_fault(std::string_view name);

}  // namespace poolbook
