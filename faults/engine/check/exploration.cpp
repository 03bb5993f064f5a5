#include "check/exploration.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "sim/search.hpp"

namespace poolbook::check {
namespace {

// The search of one story stops after so much work, which is counted and not timed so that it stops
// at the same schedule on every machine. Each bound past the default gets more.
constexpr std::uint64_t kBoundedBudget = 30'000'000;
constexpr std::uint64_t kCompleteBudget = 16'000'000;
constexpr std::uint64_t kBudgetGrowth = 6;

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
struct Following : sim::Chooser {
  Recorder& recorder;
  std::span<const std::uint32_t> rest = recorder.job().path.view();

  explicit Following(Recorder& out) : recorder(out) {}

  std::size_t choose(const sim::Choice& choice) override {
    if (!rest.empty()) {
      if (rest.front() >= choice.options) recorder.reject_token();
      return std::exchange(rest, rest.subspan(1)).front();
    }
    if (recorder.job().mode != journal::Mode::play) return 0;
    for (std::size_t option = 0; option < choice.options; ++option) {
      const sim::Option described = choice.describe(option);
      journal::Option entry{described.move, described.thread, {}};
      entry.label.set(described.label);
      recorder.outcome().options.push(entry);
    }
    recorder.outcome().position = sim::mix(sim::ordered_state(), choice.options);
    recorder.finish(journal::State::paused);
  }
};

void perform(const Session& session, const Fault& fault, std::size_t index, sim::Chooser& chooser) {
  const Story& story = fault.stories[index];
  session.recorder.outcome().story = index;
  Recording recording(chooser, session.recorder.outcome().path);
  Execution(session, story.setting).perform(recording, [&story](Execution& execution) {
    for (const Role& role : story.callers) execution.start(role.script, role.delay);
  });
}

// How far the search of one story has come.
struct Progress {
  std::size_t story;
  std::uint64_t schedules = 0;  // in its widest pass: each pass runs those of the one before again
  bool complete = false;
  bool cut_short = false;
};

void search_story(const Session& session, const Fault& fault, int bound, Progress& progress) {
  const journal::Job& job = session.recorder.job();
  const bool unbounded = bound == sim::Search::kUnbounded;
  std::uint64_t budget = unbounded ? kCompleteBudget : kBoundedBudget;
  for (int level = kDefaultBound; level < job.bound; ++level)
    budget *= unbounded ? 2 : kBudgetGrowth;
  const std::uint64_t limit = sim::work() + budget;

  sim::Search search(bound, std::max(job.bound, kDefaultBound), job.reduced);
  std::uint64_t& total = session.recorder.outcome().schedules;
  std::uint64_t schedules = 0;
  do {
    if (sim::work() > limit) {
      progress.cut_short = !unbounded;
      return;
    }
    ++total;  // in case this one breaks
    perform(session, fault, progress.story, search);
    schedules += search.abandoned() ? 0 : 1;
    total -= schedules > progress.schedules ? 0 : 1;
    progress.schedules = std::max(progress.schedules, schedules);
  } while (search.next());
  progress.cut_short = search.truncated() && !unbounded;
  progress.complete = !search.truncated() && !search.bounded();
}

// Every story at bound 0, then every story at bound 1, and so on: the first break is a simple one.
// After the default bound each is searched with none, and only those too large for that go on.
[[noreturn]] void search_all(const Session& session, const Fault& fault) {
  std::vector<Progress> stories;
  for (std::size_t index = 0; index < fault.stories.size(); ++index) {
    if (suits(session, fault.stories[index].needs, fault.stories[index].setting))
      stories.push_back({index});
  }
  const auto pass = [&](int bound) {
    for (Progress& story : stories) {
      if (!story.complete && !story.cut_short) search_story(session, fault, bound, story);
    }
  };
  journal::Outcome& outcome = session.recorder.outcome();
  outcome.bound = -1;
  for (int bound = 0; bound <= session.recorder.job().bound; ++bound) {
    pass(bound);
    outcome.cut_short = std::ranges::any_of(stories, &Progress::cut_short);
    if (!outcome.cut_short) outcome.bound = bound;
    if (bound == kDefaultBound) pass(sim::Search::kUnbounded);
  }
  outcome.complete = std::ranges::all_of(stories, &Progress::complete);
  session.recorder.finish(journal::State::holds);
}

}  // namespace

void explore(const Session& session, const Fault& fault) {
  Recorder& recorder = session.recorder;
  const std::size_t story = recorder.job().story;
  if (!recorder.tracing()) search_all(session, fault);
  if (story >= fault.stories.size() ||
      !suits(session, fault.stories[story].needs, fault.stories[story].setting))
    recorder.reject_token();
  Following following(recorder);
  recorder.outcome().schedules = 1;
  perform(session, fault, story, following);
  if (!following.rest.empty()) recorder.reject_token();
  recorder.finish(journal::State::holds);
}

}  // namespace poolbook::check
