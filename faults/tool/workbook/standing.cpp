#include "workbook/standing.hpp"

#include <algorithm>
#include <exception>
#include <utility>

#include "base/machine.hpp"
#include "driver/plan.hpp"
#include "driver/run.hpp"
#include "protocol/fault.hpp"
#include "workbook/course.hpp"

namespace poolbook::workbook {
namespace {

Goal& record(Standing& standing, const std::string& name, Verdict verdict, const Break& failure) {
  Goal& goal = *std::ranges::find(standing.goals, name, &Goal::name);
  goal.verdict = verdict;
  goal.failure = failure;
  return goal;
}

// A search starts with the fewest disturbances, so one that stops here finds the same break.
constexpr int kGlance = 1;

// The likely failures go first, so that a save shows one as early as it can: what did not hold
// before, then a glance at the faults that did, and only then their long searches.
void run_in_turn(const CompiledPool& pool, Standing& standing, const std::stop_token& stop,
                 const Listener& listener) {
  const auto run_goals = [&](int bound, const auto& is_wanted) {
    Request request{.bound = bound, .stop = stop};
    for (const Goal& goal : standing.goals) {
      if (!goal.verdict && is_wanted(goal)) request.only.push_back(goal.name);
    }
    if (request.only.empty()) return;
    request.on_check = [&](const Check& check) {
      if (bound == kGlance && check.verdict != Verdict::breaks) return;
      record(standing, check.fault, check.verdict, check.failure);
      if (listener) listener(standing);
    };
    for (const Property& property : run_compiled(pool, request).properties) {
      record(standing, property.name, property.verdict, property.failure).counterexample =
          property.counterexample;
    }
    if (listener) listener(standing);
  };
  run_goals(kDefaultBound, [](const Goal& goal) { return !goal.held_before(); });
  if (std::ranges::none_of(standing.goals, &Goal::breaks))
    run_goals(kGlance, [](const Goal& goal) { return !is_property(goal.name); });
  run_goals(kDefaultBound, [](const Goal& /*goal*/) { return true; });
}

// What is required of a pool in its own shape is known only once it has compiled.
std::vector<Goal> goals_of(const CompiledPool& pool, const std::vector<Goal>& before) {
  std::vector<Goal> goals;
  for (const std::string& name : Plan(pool).required()) {
    const auto known = std::ranges::find(before, name, &Goal::name);
    goals.push_back(known != before.end() ? *known : Goal{name});
  }
  return goals;
}

}  // namespace

Standing::Standing(PoolFile pool) : file(std::move(pool)) {
  for (const std::string& name : checks_of(file.step == kOwnShape ? 1 : file.step))
    goals.push_back({name});
}

std::size_t Standing::held() const {
  return static_cast<std::size_t>(std::ranges::count_if(goals, &Goal::holds));
}

const Goal& Standing::goal(std::string_view name) const {
  return *std::ranges::find(goals, name, &Goal::name);
}

const Goal* Standing::next_failure() const {
  const Goal* postponed = nullptr;
  for (const Goal& goal : goals) {
    if (!goal.verdict && !goal.held_before()) return nullptr;
    if (!goal.breaks()) continue;
    if (!waits_for_later_part(goal.name, goal.failure.invariant)) {
      return postponed != nullptr && is_property(goal.name) ? postponed : &goal;
    }
    if (postponed == nullptr) postponed = &goal;
  }
  return postponed;
}

void Standing::outdate() {
  for (Goal& goal : goals) goal = {goal.name, goal.verdict ? goal.verdict : goal.earlier};
  sources.clear();
  problem.clear();
  machine_fault = false;
  finished = false;
}

Standing assess(Standing standing, const std::stop_token& stop, const Listener& listener) {
  try {
    with_second_try([&] {
      const CompiledPool pool = compile(standing.file, stop);
      standing.sources = pool.sources;
      if (pool.recognised) standing.goals = goals_of(pool, standing.goals);
      run_in_turn(pool, standing, stop, listener);
    });
  } catch (const std::exception& error) {
    standing.problem = error.what();
    standing.machine_fault = is_machine_fault(error);
    for (Goal& goal : standing.goals) goal.verdict.reset();
  }
  standing.finished = true;
  return standing;
}

}  // namespace poolbook::workbook
