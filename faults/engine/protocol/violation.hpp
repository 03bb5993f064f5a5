/// @file
/// The ways in which an invariant can break. report/words.cpp has the sentence for each.
#pragma once

#include <array>

#include "protocol/event.hpp"
#include "protocol/invariant.hpp"

namespace poolbook::protocol {

/// The first rule of `invariant`. Rules are numbered in hundreds, one hundred to an invariant.
constexpr int rules_of(Invariant invariant) { return 100 * static_cast<int>(invariant); }

/// What went wrong.
enum class Rule {
  // clang-format off
  makes_beside_idle = rules_of(Invariant::reused), throws_away, makes_too_many,
  expires_early,

  lends_held = rules_of(Invariant::exclusive), lends_in_hook, hook_on_held, frees_held,

  past_cap = rules_of(Invariant::bounded), lends_past_cap, overfills, second_instance,

  lends_null = rules_of(Invariant::owned), lends_stranger, lends_foreign, lends_destroyed,
  hook_on_foreign, destroys_stranger, move_loses_object, pops_stranger, gets_no_instance,

  leak_needs_more = rules_of(Invariant::conserved), waits_for_leak, slot_lost, refuses_audit,
  destroys_twice, never_destroyed, wrong_stats, lends_after_close, survives_close, below_minimum,
  model_disagrees, wrong_overdue, outstays,

  lends_dirty = rules_of(Invariant::clean), lends_rejected, lends_dead, lends_expired,

  sleeps_beside_slot = rules_of(Invariant::prompt), stuck_giving_back, sleeps_after_close, polls,
  waits_for_ever, oversleeps, refuses_to_wait, gives_up_on_hook, gives_up_early, does_not_try,
  sleeps_beside_task, pops_out_of_order, overtakes, makes_without_end,
  // The rest of this group are seen by the simulator or the guards, not by the referee.
  spins, loops, retries_without_end, hangs,

  hook_on_stranger = rules_of(Invariant::safe), hook_on_destroyed, two_hooks, call_throws,
  // Likewise.
  relocks, unlocks_unheld, waits_unlocked, destroys_locked, destroys_awaited, uninitialised,
  past_maximum, race, uses_freed, frees_twice, frees_stranger, out_of_bounds, dead_frame,
  breaks_precondition, follows_null, follows_invalid, exception_escapes, crashes, exhausts,

  // These break nothing: there is no verdict.
  unsimulated = rules_of(Invariant::safe) + 100, missing_return, does_not_link, stale_token,
  // clang-format on
};

/// One break of a rule.
struct Violation {
  Rule rule;                              ///< Which.
  int object = kNull;                     ///< The object that it is about, if any.
  ThreadId other = kNobody;               ///< Who else is involved.
  std::array<long long, 6> numbers = {};  ///< The figures in its sentence.
  Hook hook = Hook::make;                 ///< The hook that it is about, if any.
  ThreadId thread = kNobody;              ///< To whom it happens.

  /// What it breaks.
  Invariant invariant() const { return static_cast<Invariant>(static_cast<int>(rule) / 100); }
  /// Whether it took the pool a long time to go wrong.
  bool runaway() const {
    return (rule >= Rule::makes_without_end && rule <= Rule::hangs) || rule == Rule::exhausts;
  }
};

}  // namespace poolbook::protocol
