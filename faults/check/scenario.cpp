#include "check/scenario.hpp"

#include <algorithm>
#include <deque>
#include <utility>

namespace poolbook {
namespace {

std::deque<check::Scenario>& catalogue() {
  static std::deque<check::Scenario> scenarios;
  return scenarios;
}

}  // namespace

check::Registration::Registration(Scenario scenario) { catalogue().push_back(std::move(scenario)); }

const check::Scenario* check::find_scenario(std::string_view name) {
  for (const Scenario& scenario : catalogue()) {
    if (scenario.info.name == name) return &scenario;
  }
  return nullptr;
}

const FaultInfo* find_fault(std::string_view name) {
  const check::Scenario* scenario = check::find_scenario(name);
  return scenario != nullptr ? &scenario->info : nullptr;
}

std::vector<RunInfo> runs_of(const FaultInfo& fault, int step) {
  const std::vector<check::Run>& all = check::find_scenario(fault.name)->runs;
  std::vector<RunInfo> runs;
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (all[index].steps.include(step)) runs.push_back({index, all[index].story});
  }
  return runs;
}

std::vector<const FaultInfo*> faults_for(int step) {
  std::vector<const FaultInfo*> faults;
  for (const check::Scenario& scenario : catalogue()) {
    if (scenario.info.from <= std::max(step, kSteps)) faults.push_back(&scenario.info);
  }
  std::sort(faults.begin(), faults.end(), [](auto* a, auto* b) { return a->order < b->order; });
  return faults;
}

}  // namespace poolbook
