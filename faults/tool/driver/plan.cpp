#include "driver/plan.hpp"

#include <fmt/format.h>

#include <map>

#include "driver/run.hpp"

namespace poolbook {
namespace {

// What well-behaved callers and a working backend can cause, if a pool offers any of these.
const std::map<std::string_view, Capabilities> kAlwaysRequired{
    {"churn", kAnyPool},
    {"data-race", kAnyPool},
    {"spurious-wakeup", kAnyPool},
    {"stolen-wakeup", kAnyPool},
    {"overload", kCap},
    {"exhaustion", kTimeout | kOwnTimeout},
    {"leak", kLeases},
    {"close-with-waiters", kClose},
    {"close-racing-return", kClose}};

}  // namespace

Plan::Plan(const CompiledPool& pool, std::vector<std::string> also)
    : step_(pool.file.step),
      capabilities_(pool.capabilities()),
      habits_(pool.recognised ? pool.recognised->habits : protocol::Habits{}),
      also_(std::move(also)) {
  for (const std::string& name : also_) {
    const FaultInfo& fault = fault_called(name, step_);
    if (can_happen(fault)) continue;
    const bool unwatched = !fault.stories_for(capabilities_ | kWatched).empty();
    throw NoVerdict(fmt::format("{} cannot be required of {}: {}", name, pool.file.path.string(),
                                unwatched ? "its objects would have to derive from poolbook::Object"
                                          : "its interface allows none of that fault's stories"));
  }
}

std::vector<const FaultInfo*> Plan::faults() const {
  if (step_ != kOwnShape) return faults_for(step_);
  std::vector<const FaultInfo*> faults = faults_for(kTuned);
  std::erase_if(
      faults, [&](const FaultInfo* fault) { return fault->from > kSteps && !can_happen(*fault); });
  for (const FaultInfo& fault : all_faults()) {
    if (fault.from == kByName && is_required(fault)) faults.push_back(&fault);
  }
  return faults;
}

bool Plan::is_required(const FaultInfo& fault) const {
  if (std::ranges::count(also_, fault.name) > 0) return true;
  if (step_ != kOwnShape) return step_numbered(step_).must_survive(fault.from);
  const auto row = kAlwaysRequired.find(fault.name);
  return row != kAlwaysRequired.end() &&
         (row->second == kAnyPool || (row->second & capabilities_) != 0);
}

std::vector<std::string> Plan::required() const {
  std::vector<std::string> names;
  for (const FaultInfo* fault : faults()) {
    if (is_required(*fault) && can_happen(*fault)) names.emplace_back(fault->name);
  }
  return names;
}

std::vector<StoryInfo> Plan::stories_of(const FaultInfo& fault) const {
  std::vector<StoryInfo> stories = fault.stories_for(capabilities_);
  std::erase_if(stories, [&](const StoryInfo& story) { return !habits_.allows_cap(story.cap); });
  return stories;
}

bool Plan::can_happen(const FaultInfo& fault) const {
  // To grow is a design. Only step 1 is held to a cap that it was never told.
  if (step_ == kOwnShape && fault.name == "overload") return is_required(fault);
  return !stories_of(fault).empty();
}

}  // namespace poolbook
