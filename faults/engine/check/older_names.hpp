/// @file
/// Keeps a scenario compiling that names steps where a Story names capabilities.
#pragma once

/// @cond
namespace poolbook::check {

using Mishap = Failure;

struct Steps {
  int first = 2;
  int last = kTuned;
};
inline constexpr Steps kTunedOnly{kTuned};

struct Run {
  std::string_view story;
  Steps steps = {};
  Setting setting = {};
  std::vector<Role> callers;

  operator Story() const {
    const Capabilities both =
        step_numbered(steps.first).capabilities & step_numbered(steps.last).capabilities;
    return {story, both, setting, callers};
  }
};

struct Scenario {
  FaultInfo info;
  std::vector<Run> runs;
};

struct Registration : Fault {
  explicit Registration(const Scenario& old)
      : Fault(old.info, {old.runs.begin(), old.runs.end()}) {}
};

}  // namespace poolbook::check
/// @endcond
