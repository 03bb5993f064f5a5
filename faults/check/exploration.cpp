#include "check/exploration.hpp"

#include <algorithm>
#include <cstdint>

#include "check/footprints.hpp"
#include "check/recorder.hpp"
#include "sim/search.hpp"

namespace poolbook::check {
namespace {

// The search of one run at one bound stops after this much work, which is counted and not timed so
// that it stops at the same schedule on every machine. Each bound past the default gets more.
constexpr std::uint64_t kBudget = 60'000'000;
constexpr int kBudgetedBound = 2;
constexpr std::uint64_t kBudgetGrowth = 10;
constexpr std::uint64_t kWorkPerOperation = 20;  // where a basic block of the pool's is 1

std::uint64_t work_done() { return footprints::total() + kWorkPerOperation * sim::operations(); }

std::uint64_t budget_for(int bound) {
  std::uint64_t budget = kBudget;
  for (int level = kBudgetedBound; level < bound; ++level) budget *= kBudgetGrowth;
  return budget;
}

// Writes each choice to the journal as it is made, so that the schedule outlives a crash.
class Recording : public sim::Chooser {
 public:
  explicit Recording(sim::Chooser& chooser) : chooser_(chooser) {
    recorder::outcome().path.count = 0;
  }

  std::size_t choose(const sim::Choice& choice) override {
    const std::size_t option = chooser_.choose(choice);
    recorder::outcome().path.push(static_cast<std::uint32_t>(option));
    return option;
  }

 private:
  sim::Chooser& chooser_;
};

// Makes the job's choices. Past their end it takes first options or, in play, asks the player.
class Following : public sim::Chooser {
 public:
  std::size_t choose(const sim::Choice& choice) override {
    const auto path = recorder::job().path.view();
    if (next_ < path.size()) {
      if (path[next_] >= choice.options) recorder::refuse(kMisfit);
      return path[next_++];
    }
    if (recorder::job().mode != journal::Mode::play) return 0;
    for (std::size_t option = 0; option < choice.options; ++option) {
      journal::Text<96> text{};
      text.set(choice.describe(option));
      recorder::outcome().options.push(text);
    }
    recorder::finish(journal::State::paused);
  }

  static constexpr const char* kMisfit = "the replay token does not fit it; has the file changed?";

 private:
  std::size_t next_ = 0;
};

void perform(const Plugin& plugin, const Scenario& scenario, std::size_t index,
             sim::Chooser& chooser) {
  const Run& run = scenario.runs[index];
  recorder::outcome().run = index;
  recorder::outcome().story.set(run.story);
  Recording recording(chooser);
  Stage::perform(plugin, run.setting, recording, [&run](Stage& stage) {
    for (const Part& part : run.callers) stage.start(part.script, part.delay);
  });
}

// Returns whether the search got to its end.
bool search_run(const Plugin& plugin, const Scenario& scenario, std::size_t index, int bound) {
  const std::uint64_t limit = work_done() + budget_for(recorder::job().bound);
  sim::Search search(bound);
  do {
    if (work_done() > limit) return false;
    ++recorder::outcome().schedules;
    perform(plugin, scenario, index, search);
    if (search.disturbances() < bound) --recorder::outcome().schedules;  // counted at a lower bound
  } while (search.next());
  return !search.truncated();
}

// Every run at bound 0, then every run at bound 1, and so on: the first break is a simple one.
[[noreturn]] void search_all(const Plugin& plugin, const Scenario& scenario) {
  journal::Outcome& outcome = recorder::outcome();
  outcome.bound = -1;
  for (int bound = 0; bound <= recorder::job().bound; ++bound) {
    for (std::size_t index = 0; index < scenario.runs.size(); ++index) {
      if (!scenario.runs[index].steps.include(plugin.step)) continue;
      if (!search_run(plugin, scenario, index, bound)) outcome.cut_short = true;
    }
    if (!outcome.cut_short) outcome.bound = bound;
  }
  recorder::finish(journal::State::holds);
}

}  // namespace

void explore(const Plugin& plugin, const Scenario& scenario) {
  const journal::Job& job = recorder::job();
  if (job.mode == journal::Mode::search) search_all(plugin, scenario);
  if (job.run >= scenario.runs.size() || !scenario.runs[job.run].steps.include(plugin.step)) {
    recorder::refuse(Following::kMisfit);
  }
  Following following;
  recorder::outcome().schedules = 1;
  perform(plugin, scenario, job.run, following);
  recorder::finish(journal::State::holds);
}

}  // namespace poolbook::check
