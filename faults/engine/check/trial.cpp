#include "check/trial.hpp"

#include <set>
#include <vector>

namespace poolbook::check {
namespace {

// A caller that is still waiting after this is taken to wait for ever.
constexpr Duration kLongestWait = std::chrono::hours(48);
constexpr int kMostTrialClockMoves = 20'000;

struct FirstOption : sim::Chooser {
  std::size_t choose(const sim::Choice& /*choice*/) override { return 0; }
};

class Experimenter {
 public:
  Experimenter(Execution& execution, Trial& trial) : execution_(execution), trial_(trial) {}

  void run() {
    trial_.watchable = true;
    switch (trial_.experiment) {
      case Experiment::drops:
        for (unsigned i = 0; i < trial_.count && trial_.reused == 0 && borrow(1); ++i) let_go(true);
        break;
      case Experiment::fills: borrow(trial_.count); break;
      case Experiment::cycles:
        for (int round = 0; round < 2 && borrow(trial_.count); ++round)
          let_go(execution_.can(kLeases));
        execution_.call({Kind::destroys_pool}, [this] { delete &pool_; });
        trial_.freed = std::ranges::all_of(seen_, Inventory::is_freed);
        break;
      case Experiment::closes:
        if (borrow(1)) execution_.call({Kind::calls_close}, [this] { pool_.close(); });
    }
    trial_.finished = true;
  }

 private:
  bool borrow(unsigned count) {
    std::set<const Probe*> held;
    while (held.size() < count) {
      const Duration asked = sim::now();
      Handle* handle = nullptr;
      trial_.threw = !execution_.call(
          {Kind::acquires}, [&] { handle = pool_.acquire(trial_.timed ? kTrialTicks : -1); });
      const Probe* const object = handle != nullptr ? execution_.object_of(*handle) : nullptr;
      trial_.waited = (sim::now() - asked).count();
      trial_.refused = object == nullptr;
      trial_.shared = !trial_.refused && !held.insert(object).second;
      if (trial_.refused || trial_.shared) return false;
      handles_.push_back(handle);
      trial_.slow |= trial_.waited > 0;
      trial_.lent = static_cast<unsigned>(held.size());
      trial_.reused += seen_.insert(object).second ? 0 : 1;
      trial_.watchable &= execution_.inventory().could_watch(object);
    }
    return true;
  }

  void let_go(bool by_dropping) {
    for (Handle* handle : std::exchange(handles_, {})) {
      execution_.call({Kind::releases}, [=] {
        if (!by_dropping) handle->hand_back(false);
        delete handle;
      });
    }
  }

  Execution& execution_;
  Trial& trial_;
  Adapter& pool_ = execution_.pool(Which::ours);
  std::vector<Handle*> handles_;
  std::set<const Probe*> seen_;
};

}  // namespace

void try_out(const Session& session) {
  Trial& trial = session.recorder.outcome().trial = session.recorder.job().trial;
  trial.offer = *session.plugin.offer;
  trial.timed |= !trial.offer.plain;
  const Setting setting{.cap = trial.cap};
  FirstOption chooser;
  Execution(session, setting).perform(chooser, [&](Execution& execution) {
    trial.built = true;
    trial.made_first = execution.inventory().count();
    Experimenter experimenter(execution, trial);
    execution.start([&](Caller& /*caller*/) { experimenter.run(); });
    for (int moves = 0; moves < kMostTrialClockMoves && sim::now() < kLongestWait; ++moves) {
      sim::settle();
      if (trial.finished || !sim::pass_time(Duration(0))) break;
      sim::made_progress();
      execution.alive();
    }
    session.recorder.finish(journal::State::holds);
  });
  std::abort();
}

}  // namespace poolbook::check
