/// @file
/// A caller looked at the pool's members, and then did the wrong thing. Either they were wrong
/// (counts.cpp), or its test of them was (conditions.cpp).
#pragma once

#include <map>
#include <string>

#include "diagnose/census.hpp"
#include "diagnose/suspects.hpp"

namespace poolbook::diagnose {

/// One such decision, beside what a census says that each member counts.
class Decision {
 public:
  /// `act` is the wrong thing, if that was one moment. Only `run` must outlive it.
  Decision(const History& run, const Moment* act, const History& census);

  /// The mistake behind it, if the run shows one.
  Found explain() const;

 private:
  // The call that put a member out, if it is out by each of its meanings.
  struct Culprit {
    const Call* call = nullptr;
    bool too_full = false;
  };

  static bool is_settled(const Call& call);
  const Counter& counter(const std::string& name) const;
  Culprit culprit_of(const std::string& name) const;

  bool may_hand_over(const Call& giver) const;
  Found miscount() const;
  Found lost_object() const;
  Found overlap() const;
  Found wrong_counter() const;
  Found wrong_stats() const;

  Found blind_sleep() const;
  Found stale_look(const Moments& looks) const;
  bool knows_the_truth(const Moments& looks) const;
  Found wrong_test() const;

  const History& run_;
  const Moment* act_;
  const Moments looks_;
  std::map<std::string, Counter> counters_;
  const bool legible_;
};

}  // namespace poolbook::diagnose
