#include "driver/trials.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "driver/job.hpp"
#include "driver/trace.hpp"

namespace poolbook {
namespace {

using protocol::Experiment, protocol::kMostLent;

constexpr long long kMillisecond = 1'000'000;

struct Finding : protocol::Trial {
  bool broke;
  std::string how;  // it broke, or what it threw
};

class Learner {
 public:
  Learner(CompiledPool& pool, const std::stop_token& stop) : pool_(pool), stop_(stop) {}

  void learn() {
    habits_.own_shape = true;
    can(kAuthorsOwn);
    Finding full = attempt(Experiment::fills, given_, kMostLent);
    offer_ = full.offer;
    const bool broke_at_once = full.lent == 0;
    if (broke_at_once && !(known_.adapter.empty() && full.broke)) cannot_borrow(full);
    if (full.shared && offer_.by_value && full.lent == 1) {
      throw Question(
          fmt::format("What tells two objects of {} apart? The two that it lent are equal. Give "
                      "its adapter an `identify(handle)`.",
                      known_.class_name));
    }
    if (!broke_at_once) learn_cap(full);
    learn_waiting(full);
    learn_handles(full);
    if (!broke_at_once) learn_objects(full);
    if (offer_.closes) learn_closing();
    if (known_.adapter.empty()) name_adapter_calls();
  }

 private:
  Finding attempt(Experiment experiment, unsigned cap, unsigned count, bool timed = false) const {
    journal::Job job{};
    job.mode = journal::Mode::trial;
    job.trial = {.experiment = experiment, .cap = cap, .count = count, .timed = timed};
    const FinishedJob done(pool_, job, stop_);
    try {
      require_verdict(pool_, done);
    } catch (const NoVerdict& error) {
      const protocol::Rule rule = done.outcome().violation.rule;
      if (rule != protocol::Rule::unsimulated && rule != protocol::Rule::does_not_link) throw;
      throw NoVerdict(
          std::string(error.what()) +
          "\nIf another file defines that, name it too. A library's function needs a stand-in.");
    }
    const bool broke = done.outcome().state == journal::State::breaks;
    return {done.outcome().trial, broke,
            broke ? break_of(pool_, done, Detail::none).sentence
                  : std::string(done.outcome().detail.str())};
  }

  void can(Capabilities some, bool does = true) { habits_.capabilities |= does ? some : 0; }

  [[noreturn]] void cannot_borrow(const Finding& found) const {
    const std::string what = found.broke     ? "this happens: " + found.how
                             : !found.built  ? "its constructor throws " + found.how + '.'
                             : found.threw   ? "the first acquire throws " + found.how + '.'
                             : found.refused ? "the first acquire returns no object."
                                             : "the first acquire waits for ever.";
    throw Question(fmt::format("How is {} set up? When it is built as {}, {}", known_.class_name,
                               known_.built, what));
  }

  // To lend an object twice says nothing of a cap.
  bool has_cap(const Finding& full) const {
    return full.lent < kMostLent && (offer_.takes_cap || !full.shared);
  }

  // A pool that lends one more or one less than it was told still has that cap, and will be seen to
  // break it. One that rounds its cap up is built with a round one.
  void learn_cap(Finding& full) {
    if (!has_cap(full)) return;
    const auto lent_at = [&](unsigned cap) {
      return attempt(Experiment::fills, cap, kMostLent).lent;
    };
    const unsigned at_next = offer_.takes_cap ? lent_at(given_ + 1) : full.lent;
    const bool went_wrong = full.broke || full.shared;
    if (at_next == full.lent && (!offer_.takes_cap || !went_wrong || full.lent > given_)) {
      habits_.fixed_cap = full.lent;
    } else if (went_wrong || (at_next == full.lent + 1 && full.lent <= given_ + 1)) {
      if (!attempt(Experiment::fills, 1, 0).built) habits_.fixed_cap = habits_.least_cap = given_;
      if (full.lent != given_ || went_wrong) return;
      for (const unsigned cap : {300U, 65U, 17U, 9U, 3U}) {
        habits_.largest_cap = cap;
        if (lent_at(cap) >= cap) break;
      }
    } else if (lent_at(4) == 4 && at_next == 4) {
      habits_.fixed_cap = habits_.least_cap = given_ = 4;
      full = attempt(Experiment::fills, given_, kMostLent);
    } else {
      throw Question(
          fmt::format("What is the cap of {}? Built as {}, it lends {} at once for a cap of {}, "
                      "and {} for a cap of {}.",
                      known_.class_name, known_.built, full.lent, given_, at_next, given_ + 1));
    }
  }

  void learn_waiting(const Finding& full) {
    known_.synchronises = full.synchronises;
    known_.throws = full.threw;
    const bool capped = has_cap(full);
    can(kCap, capped);
    can(kInstant, !full.slow);
    can(kTimeout, offer_.timed);
    can(kTries, offer_.tries);
    can(kOverdue, offer_.overdue);
    if (offer_.tick != 0) habits_.tick = offer_.tick;
    if (offer_.timed && offer_.tick == 0 && capped) {
      const long long tick =
          attempt(Experiment::fills, given_, kMostLent, true).waited / protocol::kTrialTicks;
      if (tick == 1000 * kMillisecond || tick == kMillisecond / 1000) habits_.tick = tick;
    }
    if (!capped || full.broke || full.shared || !full.refused) {
      known_.when_full = full.broke || full.shared ? WhenFull::breaks
                         : !capped                 ? WhenFull::grows
                                                   : WhenFull::blocks;
      // Whatever else is wrong, a pool that never waited is not held to waiting.
      if (known_.when_full == WhenFull::breaks && !full.waits) habits_.own_timeout = 0;
    } else if (offer_.timed && !offer_.plain) {
      known_.when_full = WhenFull::times_out;
    } else {
      // A pool that was built with a timeout, and waits at all, is held to that one.
      habits_.own_timeout = offer_.timeout != 0 && full.waits ? offer_.timeout : full.waited;
      can(habits_.own_timeout > 0 ? kOwnTimeout : kTries);
      known_.when_full =
          habits_.own_timeout > 0 || offer_.timed ? WhenFull::times_out : WhenFull::refuses;
    }
  }

  void learn_handles(const Finding& full) {
    const unsigned rounds = std::min(full.lent + 1, kMostLent);
    const bool leases = !offer_.releases ||
                        (offer_.destructs && attempt(Experiment::drops, given_, rounds).reused > 0);
    if (leases && !offer_.destructs)
      throw Question(
          fmt::format("How does an object of {} go back? Its handle has no destructor, and its "
                      "adapter no `release(handle)` that takes one.",
                      known_.class_name));
    if (leases) known_.release.clear();
    can(kLeases, leases);
    can(kMoves, offer_.moves);
    can(kAssigns, offer_.assigns);
    can(kRepeats, leases ? offer_.lets_go : offer_.copies);
    can(kPointers, !leases && offer_.copies && !offer_.by_value);
    can(kTwins, !offer_.lasts && !offer_.by_value && !full.has_threads);
  }

  void learn_objects(const Finding& full) {
    const bool grows = full.lent == kMostLent;
    const Finding cycled = attempt(Experiment::cycles, given_, full.lent);
    const bool watched = full.watchable && cycled.watchable && full.made_first <= full.lent;
    can(kWatched, watched);
    // Who owns what the adapter makes with `new` is not said.
    habits_.frees = cycled.freed || (watched && !offer_.lasts && !known_.adapter.empty() &&
                                     known_.adapter.find("new ") == std::string::npos);
    if (cycled.finished && !cycled.refused && cycled.reused == 0 && !watched) {
      throw Question(
          fmt::format("Does {} ever lend an object twice? It was not seen to. If what it returns "
                      "is a new wrapper each time, give its adapter an `identify(handle)`.",
                      known_.class_name));
    }
    if (grows && !known_.limit.empty() && cycled.reused > given_ && !known_.adapter.empty()) {
      throw Question(fmt::format(
          "Is `{}` the cap of {}? With {} for it, the pool lent {} objects at once, and kept them. "
          "If it is, that is a bug; if the pool is meant to grow, check it through an adapter.",
          known_.limit, known_.class_name, given_, kMostLent));
    }
  }

  void learn_closing() {
    const Finding closed = attempt(Experiment::closes, given_, 1);
    habits_.close_waits = !closed.finished && !closed.broke;
    // It would wait for what main holds, too.
    can(kClose, !habits_.close_waits || habits_.fixed_cap == 0);
  }

  void name_adapter_calls() {
    known_.acquire = offer_.plain && offer_.timed ? "acquire(), acquire(timeout)"
                     : offer_.plain               ? "acquire()"
                     : offer_.timed               ? "acquire(timeout)"
                                                  : "";
    known_.try_acquire = offer_.tries ? "try_acquire()" : "";
    known_.release = covers(habits_.capabilities, kLeases) ? "" : "release()";
    known_.close = offer_.closes ? "close()" : "";
  }

  CompiledPool& pool_;
  const std::stop_token& stop_;
  Recognised& known_ = *pool_.recognised;
  protocol::Habits& habits_ = known_.habits;
  protocol::Offer offer_{};
  unsigned given_ = 2;  // the cap that the pool is built with
};

}  // namespace

void learn_habits(CompiledPool& pool, const std::stop_token& stop) { Learner(pool, stop).learn(); }

}  // namespace poolbook
