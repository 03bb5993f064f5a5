/// @file
/// One run: a fresh pool, its callers, and the audit that follows them.
#pragma once

#include <array>
#include <cstddef>
#include <functional>

#include "check/backend.hpp"
#include "check/caller.hpp"
#include "check/referee.hpp"
#include "check/subject.hpp"
#include "sim/chooser.hpp"

namespace poolbook::check {

/// The conditions of a run.
struct Setting {
  std::size_t cap = 1;  ///< The pool's cap or, in step 1, the backend's.
  /// Holds even a step 1 pool to the cap.
  bool strict_cap = false;
  /// Callers that a pause separates are ordered, as if they shared a lock, so they cannot race.
  bool in_turns = false;
  /// Waits may end for no reason.
  bool spurious = false;
  /// The tuned pool's policies.
  Tuning tuning = {};
};

/// Owns the pool of one run. Its own thread, "main", builds the pool, judges each moment at which
/// nobody else can run, moves the clock on, and destroys the pool.
class Stage {
 public:
  /// Runs one schedule. `direct` starts the callers; they are then run to their end and audited.
  /// It returns only if no invariant broke.
  static void perform(const Plugin& plugin, const Setting& setting, sim::Chooser& chooser,
                      const std::function<void(Stage&)>& direct);
  /// The stage of the run in progress.
  static Stage& current();

  /// The interface that the pool has.
  int step() const { return plugin_.step; }
  /// The cap.
  std::size_t cap() const { return setting_.cap; }
  /// Who judges.
  Referee& referee() { return referee_; }
  /// Who makes the objects.
  Backend& backend() { return backend_; }
  /// A pool. The other one is built on first use.
  Subject& subject(Which pool);

  /// Starts a caller on a new thread, named by the next letter, after `delay`.
  sim::ThreadId start(Caller::Script script, sim::Duration delay = {});
  /// For main: lets the callers run until none can, and judges that moment.
  void settle();
  /// For main, after settle(): moves the clock on to the next deadline.
  void pass_time();
  /// For main: lets every caller run to its end.
  void run_out();

  /// For a caller: waits outside the pool.
  void rest(const sim::Wait& wait);
  /// For a caller: see Caller::outlast_others().
  void outlast_others();

 private:
  Stage(const Plugin& plugin, const Setting& setting);
  void check_stats();
  void audit();
  void destroy(Which pool);
  void take_turn();
  void end_turn();

  const Plugin& plugin_;
  const Setting& setting_;
  Referee referee_;
  Backend backend_{referee_};
  std::array<Subject*, 2> subjects_{};
  int started_ = 0;
  int finished_ = 0;
  int outlasting_ = 0;
  sim::WaitList outlasters_;
};

}  // namespace poolbook::check
