/// @file
/// The invariants, as rules over the Ledger. Each break ends the process through the recorder.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>

#include "check/ledger.hpp"
#include "check/subject.hpp"
#include "results/journal.hpp"

namespace poolbook::check {

/// Hears everything that crosses the pool's boundary, and judges it. It sees nothing inside.
class Referee {
 public:
  /// Unless `capped`, the pool was not told the cap, and may pass it to serve a caller.
  Referee(std::size_t cap, bool capped, const Tuning& tuning);

  /// The books.
  Ledger& ledger() { return ledger_; }
  /// Says that a fault has been injected, so objects may have to be replaced.
  void something_broke() { broken_ = true; }
  /// Whether a fault has been injected.
  bool broken() const { return broken_; }
  /// Says that all callers are done, so a wait for an object now means a lost slot.
  void begin_audit() { auditing_ = true; }

  /// The running thread enters `pool`.
  void enter(Call::Kind kind, Which pool, sim::Duration timeout = sim::kNever);
  /// The running thread's call is over.
  void leave();

  /// acquire() returned `probe`, at `where`.
  Object& lend(const Probe* probe, const journal::Frames& where);
  /// acquire() threw, at `where`.
  void refuse(const journal::Frames& where);
  /// The running thread's call gives `object` back.
  void take_back(Object& object);

  /// `pool` calls make. Returns the index of the new object.
  std::size_t begin_make(Which pool);
  /// make is over.
  void end_make(Object& object, bool made);
  /// `pool` calls `hook` on `probe`.
  Object& begin_hook(Which pool, const Probe* probe, const char* hook);
  /// validate or reset is over; `rejected` if it told the pool that the object is unusable.
  void end_hook(Object& object, bool rejected);
  /// The destructor of `probe` starts.
  Object& begin_destroy(const Probe* probe);
  /// It is over.
  void end_destroy(Object& object);

  /// No thread can run.
  void at_rest();
  /// After at_rest(): `time` passed, or nothing if nobody will ever wake.
  void time_passed(std::optional<sim::Duration> time);
  /// At rest: whether only sleepers are inside the pool, so that stats() must be exact.
  bool only_sleepers() const;
  /// stats() of our pool, which starts at `where`, said `counts`.
  void check_stats(const Counts& counts, const journal::Frames& where) const;
  /// The pools' destructors have run.
  void pools_gone() const;

  /// The tuned pool's close() starts.
  void begin_close() { closing_ = true; }
  /// It is over.
  void end_close() { closed_ = ++ledger_.clock; }
  /// Whether close() has been called, so that acquire() may throw at once.
  bool closing() const { return closing_; }
  /// A round of upkeep, which ended at `where`, had nothing in its way.
  void check_minimum(const journal::Frames& where) const;

 private:
  struct Tally {
    std::size_t made = 0;
    std::size_t peak = 0;
    std::size_t replacements = 0;  // discards that no make has yet been excused by
  };

  Tally& tally(Which pool) { return tallies_[static_cast<std::size_t>(pool)]; }
  Object* find(const Probe* probe);
  void check_cap(Which pool);
  void check_reuse(Which pool);
  void condemn(Object& object);
  std::size_t free_slots(Which pool) const;
  void check_sleeper(sim::ThreadId thread, const Call& call) const;
  void check_policies(const Object& lent, const journal::Frames& where);
  void check_closed() const;

  const std::size_t cap_;
  const bool capped_;
  const Tuning tuning_;
  Ledger ledger_;
  std::array<Tally, 2> tallies_;
  int numbered_ = 0;
  bool broken_;
  bool auditing_ = false;
  bool closing_ = false;
  Stamp closed_ = 0;
};

}  // namespace poolbook::check
