#include "check/exploration.hpp"

#include <algorithm>
#include <cstdint>

#include "sim/search.hpp"

namespace poolbook::check {
namespace {

// The search of one story at one bound stops after this much work, which is counted and not timed
// so that it stops at the same schedule on every machine. Each bound past the default gets more.
constexpr std::uint64_t kBudget = 60'000'000;
constexpr int kBudgetedBound = 2;
constexpr std::uint64_t kBudgetGrowth = 10;
constexpr std::uint64_t kWorkPerOperation = 20;  // where a basic block of the pool's is 1

std::uint64_t work_done() {
  return Recorder::current().blocks() + kWorkPerOperation * sim::operations();
}

std::uint64_t budget_for(int bound) {
  std::uint64_t budget = kBudget;
  for (int level = kBudgetedBound; level < bound; ++level) budget *= kBudgetGrowth;
  return budget;
}

// Writes each choice to the journal as it is made, so that the schedule outlives a crash.
struct Recording : sim::Chooser {
  sim::Chooser& chooser;
  journal::Path& path;

  Recording(sim::Chooser& inner, journal::Path& out) : chooser(inner), path(out) { path.count = 0; }

  std::size_t choose(const sim::Choice& choice) override {
    const std::size_t option = chooser.choose(choice);
    path.push(static_cast<std::uint32_t>(option));
    return option;
  }
};

// Makes the job's choices. Past their end it takes first options or, in play, asks the player.
class Following : public sim::Chooser {
 public:
  std::size_t choose(const sim::Choice& choice) override {
    Recorder& recorder = Recorder::current();
    const auto path = recorder.job().path.view();
    if (next_ < path.size()) {
      if (path[next_] >= choice.options) recorder.refuse(kMisfit);
      return path[next_++];
    }
    if (recorder.job().mode != journal::Mode::play) return 0;
    for (std::size_t option = 0; option < choice.options; ++option) {
      const sim::Option described = choice.describe(option);
      journal::Option entry{described.move, described.thread, {}};
      entry.label.set(described.label);
      recorder.outcome().options.push(entry);
    }
    recorder.finish(journal::State::paused);
  }

  bool used_up() const { return next_ == Recorder::current().job().path.count; }

  static constexpr const char* kMisfit = "the replay token does not fit it; has the file changed?";

 private:
  std::size_t next_ = 0;
};

void perform(Recorder& recorder, const Plugin& plugin, const Fault& fault, std::size_t index,
             sim::Chooser& chooser) {
  const Story& story = fault.stories[index];
  recorder.outcome().story = index;
  Recording recording(chooser, recorder.outcome().path);
  Execution(recorder, plugin, story.setting).perform(recording, [&story](Execution& execution) {
    for (const Role& role : story.callers) execution.start(role.script, role.delay);
  });
}

// Returns whether the search got to its end.
bool search_story(Recorder& recorder, const Plugin& plugin, const Fault& fault, std::size_t index,
                  int bound) {
  const std::uint64_t limit = work_done() + budget_for(recorder.job().bound);
  sim::Search search(bound);
  do {
    if (work_done() > limit) return false;
    ++recorder.outcome().schedules;
    perform(recorder, plugin, fault, index, search);
    if (search.disturbances() < bound) --recorder.outcome().schedules;  // counted at a lower bound
  } while (search.next());
  return !search.truncated();
}

// Every story at bound 0, then every story at bound 1, and so on: the first break is a simple one.
[[noreturn]] void search_all(Recorder& recorder, const Plugin& plugin, const Fault& fault) {
  journal::Outcome& outcome = recorder.outcome();
  outcome.bound = -1;
  for (int bound = 0; bound <= recorder.job().bound; ++bound) {
    for (std::size_t index = 0; index < fault.stories.size(); ++index) {
      if (!covers(plugin.capabilities, fault.stories[index].needs)) continue;
      if (!search_story(recorder, plugin, fault, index, bound)) outcome.cut_short = true;
    }
    if (!outcome.cut_short) outcome.bound = bound;
  }
  recorder.finish(journal::State::holds);
}

}  // namespace

void explore(Recorder& recorder, const Plugin& plugin, const Fault& fault) {
  const journal::Job& job = recorder.job();
  if (job.mode == journal::Mode::search) search_all(recorder, plugin, fault);
  if (job.story >= fault.stories.size() ||
      !covers(plugin.capabilities, fault.stories[job.story].needs)) {
    recorder.refuse(Following::kMisfit);
  }
  Following following;
  recorder.outcome().schedules = 1;
  perform(recorder, plugin, fault, job.story, following);
  if (!following.used_up()) recorder.refuse(Following::kMisfit);
  recorder.finish(journal::State::holds);
}

}  // namespace poolbook::check
