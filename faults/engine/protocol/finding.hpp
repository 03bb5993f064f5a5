/// @file
/// What a broken run proves about its cause, as plain data. report/causes.cpp has the words.
#pragma once

#include <string>
#include <vector>

#include "protocol/record.hpp"

namespace poolbook::protocol {

/// What was seen. Several proofs may share a cause, and some prove none.
enum class Proof {
  // clang-format off
  none,
  // Locks.
  unlocked, other_lock, unordered, relocks, leaves_locked, sleeps_locked, hook_locked, lock_cycle,
  // Waits.
  silent, notifies_too_few, swallows_notify, notifies_too_soon, skips_test, sleeps_wrongly,
  sleeps_blindly, makes_wrongly, throws_wrongly, stale_look, moves_deadline, no_deadline,
  early_deadline,
  // Objects.
  listed_twice, listed_while_held, lease_stays_full, lists_stranger, stays_listed, leaves_no_mark,
  uses_destroyed, uses_freed, made_null, given_null, lends_null, destroys_healthy, loses_object,
  stays_lent, never_reset, ignores_reset, never_validated, ignores_validate, leaked, escapes,
  // Counts.
  keeps_slot, miscounts, counts_nothing, never_counts, starts_wrong, frees_early, counts_late,
  extra_signal, wrong_stats,
  // clang-format on
};

/// One thread's part in a finding.
struct Part {
  ThreadId thread = kNobody;              ///< Who.
  const Location* line = nullptr;         ///< Where, if that is known.
  bool writes = false;                    ///< In a race: whether it writes.
  std::vector<const Moment*> locks = {};  ///< In a race: the `locks` that it holds.
};

/// A proof, and its particulars. It points into a Record.
struct Finding {
  Proof proof = Proof::none;             ///< What was seen.
  Part culprit = {};                     ///< The mistake.
  Part victim = {};                      ///< What came of it.
  Part earlier = {};                     ///< What led up to it.
  Stack blamed = {};                     ///< Where to look, best first. Nulls are skipped.
  std::string name = {};                 ///< The member that it is about, if that has a name.
  const Moment* deed = nullptr;          ///< The call or the hook that it is about.
  std::vector<const Moment*> seen = {};  ///< The values that it is about, as `changes` set them.
  int object = kNull;                    ///< The object that it is about.
};

}  // namespace poolbook::protocol
