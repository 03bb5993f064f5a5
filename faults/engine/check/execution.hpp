/// @file
/// One run: a fresh pool, its callers, and the audit that follows them.
#pragma once

#include <array>
#include <deque>
#include <functional>
#include <map>

#include "check/backend.hpp"
#include "check/caller.hpp"
#include "check/inventory.hpp"
#include "check/recorder.hpp"
#include "check/referee.hpp"
#include "sim/races.hpp"

namespace poolbook::check {

/// What all the runs of one process share.
struct Session {
  Recorder& recorder;     ///< Where they are recorded.
  sim::Library& library;  ///< The compiled pool.
  const Plugin& plugin;   ///< The way into it.
};

/// Whether the pool can be put through a story with these needs and this setting.
bool suits(const Session& session, Capabilities needs, const Setting& setting);

/// The type of the exception that is being handled, such as "std::runtime_error".
std::string exception_in_flight();

/// Owns all the state of one run. Its own thread, "main", builds the pool, judges each moment at
/// which nobody else can run, moves the clock on, and destroys the pool.
class Execution : public sim::Observer {
 public:
  /// A run under `setting`.
  Execution(const Session& session, const Setting& setting);
  Execution(const Execution&) = delete;
  Execution& operator=(const Execution&) = delete;
  ~Execution() override;

  /// The run in progress.
  static Execution& current();

  /// Runs one schedule. `direct` starts the callers; they are then run to their end and audited.
  /// It returns only if no invariant broke.
  void perform(sim::Chooser& chooser, const std::function<void(Execution&)>& direct);

  /// Whether the pool offers all that is `needed`.
  bool can(Capabilities needed) const { return covers(session_.plugin.capabilities, needed); }
  /// What is known of a pool in its own shape.
  const Habits& habits() const { return session_.recorder.job().habits; }
  /// What the compiler said of such a pool.
  const Offer& offer() const { return *session_.plugin.offer; }
  /// Whether this run is an experiment, which the referee does not hear.
  bool on_trial() const { return session_.recorder.job().mode == journal::Mode::trial; }
  /// Whether the statics have been constructed.
  bool has_begun() const { return begun_; }
  /// Who numbers the objects that such a pool makes.
  Inventory& inventory() { return inventory_; }
  /// The cap.
  std::size_t cap() const { return setting_.cap; }
  /// The referee's books.
  const Ledger& ledger() const { return referee_.ledger(); }
  /// Where the run is recorded.
  Recorder& recorder() { return session_.recorder; }
  /// The compiled pool.
  const sim::Library& library() const { return session_.library; }
  /// The type of what this thread last saw thrown, in a run that is traced.
  std::string last_thrown() const;
  /// Who makes the objects.
  Backend& backend() { return backend_; }
  /// A pool. The other one is built on first use.
  Adapter& pool(Which which);

  /// Has the referee judge what the running thread just did, and records it.
  void emit(const Event& event, std::string_view text = {});
  /// Runs `code` as the call that begins with `start`. Returns false if it threw. An acquire that
  /// returns is not over until its `is_lent` has been emitted.
  bool call(const Event& start, const std::function<void()>& code);
  /// The object that `handle` holds. The lines that this takes stay out of the trace.
  Probe* object_of(Handle& handle);

  void hear(const Event& given, std::string_view text) override;
  void stopping(const std::optional<Violation>& violation, std::string_view text) override;
  std::uint64_t digest() const override;
  void alive() override { recorder().heartbeat(); }

  /// Starts a caller on a new thread, named by the next letter, after `delay`.
  ThreadId start(Caller::Script script, Duration delay = {});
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
  void rouse(ThreadId sleeper, const Event& event);
  void observe(const Event& event, std::string_view text);
  void take_ballast();
  void check_stats();
  void audit();
  void tear_down();
  void take_turn();
  void end_turn();

  const Session& session_;
  const Setting& setting_;
  Referee referee_;
  Backend backend_{*this};
  Inventory inventory_{*this};
  Caller keeper_{*this};  // main, as the holder of the ballast
  std::vector<Loan*> ballast_;
  bool begun_ = false;
  std::array<Adapter*, 2> pools_{};
  std::array<Hooks, 2> hooks_;
  Counts counts_{};
  sim::Clock turns_;
  std::deque<Caller> callers_;
  std::size_t finished_ = 0;
  std::size_t outlasting_ = 0;
  sim::WaitList outlasters_;
  std::map<ThreadId, std::string> thrown_;
  int clock_moves_ = 0;
  std::size_t printed_ = 0;
};

}  // namespace poolbook::check
