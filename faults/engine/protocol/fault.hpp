/// @file
/// The catalogue of faults and properties. The runner writes it out when the project is built.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "protocol/invariant.hpp"
#include "protocol/steps.hpp"

namespace poolbook {

/// How many disturbances a schedule may have, unless a request says otherwise. It is also how many
/// spurious wakeups and failures a complete search allows.
inline constexpr int kDefaultBound = 2;

/// Help with one way of failing a fault.
struct Hint {
  std::optional<Invariant> invariant;      ///< The break that it is for. Empty: any other.
  std::array<std::string_view, 3> levels;  ///< A question, the idea, the shape of the code.
};

/// What is left to say when a run proves no cause.
inline constexpr Hint kGeneralHint{
    {},
    {"This run proves no single cause. In which row does your pool first do what you did not mean?",
     "Go down the trace with your file beside it. In each row, compare your variables with who "
     "really holds what.",
     "// Add --full to see every lock and hook.\n// What your pool prints appears in its trace."}};

/// One of the small stories that inject a fault.
struct StoryInfo {
  std::size_t index;      ///< Its place among all the fault's stories, as in a replay token.
  std::string_view text;  ///< What happens in it.
  Capabilities needs;     ///< What a pool must offer for it to happen.
  std::size_t cap = 1;    ///< The cap in it.
};

/// A fault in words. Each file in faults/scenarios fills one in.
struct FaultInfo {
  std::string_view name;          ///< As on the command line.
  int order;                      ///< Its place in the matrix, lowest first.
  int from;                       ///< The first step that must survive it.
  int part = 0;                   ///< The part of step 4 that mends it, if one does.
  bool headline = false;          ///< Whether it is one of the five to learn first.
  std::string_view story;         ///< What is injected.
  std::string_view fix;           ///< The cure, in a few words.
  std::string_view pitfall = {};  ///< The near miss that shows it best.
  bool needs_pitfall = false;     ///< No earlier step has the feature that it is about.
  std::vector<Hint> hints = {};   ///< For a break of unknown cause. The last has no invariant.
  std::vector<StoryInfo> stories = {};  ///< Simplest first. The catalogue fills them in.

  /// The hint for a break of `invariant`.
  const Hint& hint(Invariant invariant) const {
    if (hints.empty()) return kGeneralHint;
    return *std::find_if(hints.begin(), hints.end() - 1,
                         [&](const Hint& hint) { return hint.invariant == invariant; });
  }

  /// The stories that can happen to a pool which offers `capabilities`.
  std::vector<StoryInfo> stories_for(Capabilities capabilities) const {
    std::vector<StoryInfo> some = stories;
    std::erase_if(some, [&](const StoryInfo& one) { return !covers(capabilities, one.needs); });
    return some;
  }
};

/// Every fault, in the matrix's order.
const std::vector<FaultInfo>& all_faults();

/// The fault called `name`, or null.
inline const FaultInfo* find_fault(std::string_view name) {
  const auto found = std::ranges::find(all_faults(), name, &FaultInfo::name);
  return found == all_faults().end() ? nullptr : &*found;
}

/// The faults that are run against a pool of `step`, in order.
inline std::vector<const FaultInfo*> faults_for(int step) {
  std::vector<const FaultInfo*> faults;
  for (const FaultInfo& fault : all_faults()) {
    if (step_numbered(step).meets(fault.from)) faults.push_back(&fault);
  }
  return faults;
}

/// The faults that no step requires, and that `capabilities` allow.
inline std::vector<const FaultInfo*> advice_for(Capabilities capabilities) {
  std::vector<const FaultInfo*> faults;
  for (const FaultInfo& fault : all_faults()) {
    if (fault.from == kAdvice && !fault.stories_for(capabilities).empty()) faults.push_back(&fault);
  }
  return faults;
}

/// The story from which a diagnosis learns what a pool's members count.
inline constexpr std::string_view kCensus = "census";

/// The property that runs many threads on random schedules.
inline constexpr std::string_view kWorkloadProperty = "workload";

/// The properties that a pool of `step` must have.
inline std::vector<std::string_view> properties_for(int step) {
  std::vector names{step_numbered(step).model};
  if (step_numbered(step).can(kCap)) names.push_back(kWorkloadProperty);
  return names;
}

/// Whether a property is called `name`.
inline bool is_property(std::string_view name) {
  return name == kWorkloadProperty || std::ranges::count(kStepTable, name, &Step::model) > 0;
}

}  // namespace poolbook
