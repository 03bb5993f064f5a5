/// @file
/// The invariants, as a function of events. It needs no simulator and no pool.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <optional>

#include "check/ledger.hpp"
#include "check/setting.hpp"

namespace poolbook::check {

/// Hears everything that crosses the pool's boundary, and judges it. It sees nothing inside.
class Referee {
 public:
  /// For one run of a pool that offers `capabilities`.
  Referee(const Setting& setting, Capabilities capabilities, const Habits& habits = {});

  /// Books `event`, and returns the first rule that it breaks. After one, the run is over.
  const std::optional<Violation>& hear(const Event& event);
  /// The books.
  const Ledger& ledger() const { return ledger_; }
  /// Calls `fold` with numbers that are equal for two referees who will judge all futures alike.
  void digest(const std::function<void(long long)>& fold) const;

 private:
  using State = Object::State;

  struct Tally {
    std::size_t made = 0;
    std::size_t made_later = 0;  // after the constructor
    std::size_t retired = 0;     // healthy, but old
    std::size_t peak = 0;
    std::size_t replacements = 0;  // discards that no make has yet been excused by
  };

  struct Task {
    long long number;
    Stamp began;       // its push
    Stamp pushed = 0;  // when that returned
    bool popped = false;
  };

  // Notes `violation` if `wrong`, unless an earlier one has been noted. Returns `wrong`.
  bool forbid(bool wrong, Violation violation);
  Object* object();
  Call& call();
  Tally& tally(Which pool) { return tallies_[static_cast<std::size_t>(pool)]; }

  // referee_objects.cpp
  void lend();
  void discover();
  void check_policies(const Object& lent);
  void begin_make();
  void end_make();
  Object* begin_hook(Which pool);
  void begin_destroy();
  void end_hook();
  void reject(Object& object);
  void kill(Object& object, Failure how);

  // referee_waiting.cpp
  void enter();
  void leave();
  void refuse();
  void at_rest();
  void check_sleeper(const Call& call);
  bool awaits_own_thread(const Call& call) const;
  void note_naps();
  bool awaits_napper(const Call& call) const;
  void time_passes();
  void check_stats();
  std::size_t free_slots(Which pool) const;

  // referee_interview.cpp
  void hear_interview();
  void check_overdue();
  void check_expiry();
  long long queued_tasks(Stamp before) const;
  long long pops_under_way() const;
  void end_push();
  void end_pop();
  void check_queue_sleepers();
  void digest_interview(const std::function<void(long long)>& fold) const;

  const std::size_t cap_;
  const bool told_cap_;
  const bool capped_;  // if not, the pool may pass the cap to serve a caller
  const Habits habits_;
  const bool watched_;  // if not, an object is first heard of when it is lent
  const Tuning tuning_;
  const std::size_t most_made_;
  const bool policies_;
  const bool one_instance_;
  Ledger ledger_;
  std::array<Tally, 2> tallies_;
  std::vector<ThreadId> nappers_;
  std::vector<Task> tasks_;
  Stamp clock_ = 0;
  bool pool_is_going_ = false;
  bool has_own_threads_ = false;
  bool own_thread_ran_ = false;           // since nobody last could
  bool own_thread_backs_off_ = false;     // its latest make has failed
  Event event_{};                         // the one being heard
  Call outside_{.start = {Kind::looks}};  // stands in for a thread that is in no call
  std::optional<Violation> violation_;
};

}  // namespace poolbook::check
