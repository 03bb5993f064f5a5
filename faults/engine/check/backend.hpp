/// @file
/// The hooks that a pool is given, and the faults that can be injected into them.
#pragma once

#include <array>
#include <memory>

#include "check/ledger.hpp"
#include "check/plugin.hpp"

namespace poolbook::check {

class Execution;

/// Stands in for the database, or whatever else makes the objects. Every hook holds a switch point.
class Backend {
 public:
  /// Reports every hook to `execution`.
  explicit Backend(Execution& execution) : execution_(execution) {}

  /// The hooks for `pool`.
  Hooks hooks(Which pool);
  /// The make hook.
  std::unique_ptr<Probe> make(Which pool);
  /// The validate hook.
  bool validate(Which pool, const Probe& probe) { return run(Hook::validate, pool, probe); }
  /// What a Probe's destructor does.
  void destroy(const Probe& probe);
  /// How many objects have been made.
  int made() const { return made_; }

  /// The next `times` calls of make fail, once `after` more have worked.
  void fail_make(int times, Failure how, int after = 0);
  /// Every make fails until `time` has passed.
  void fail_make_for(Duration time, Failure how);
  /// The next call of `hook` takes `time`.
  void stall(Hook hook, Duration time) { stalls_.at(static_cast<std::size_t>(hook)) = time; }
  /// Every object that is made from now on is dead at once, and validate reports it by `how`.
  void make_only_duds(Failure how) { dud_ = how; }
  /// The tuned pool's destroy hook throws from now on.
  void fail_destroy(Failure how) { farewell_ = how; }
  /// The next object that is made fails `hook`, which is validate or reset, by `how`.
  void spoil_next(Hook hook, Failure how);
  /// A hash of the failures and stalls that are still to come.
  std::uint64_t digest() const;
  /// Calls off every failure and stall that has not happened yet.
  void recover();

 private:
  bool run(Hook hook, Which pool, const Probe& probe);
  void work(Hook hook);

  Execution& execution_;
  int made_ = 0;
  int makes_before_failure_ = 0;
  int make_failures_ = 0;
  Duration make_fails_until_{0};
  Failure make_failure_ = Failure::none;
  Failure dud_ = Failure::none;
  Failure spoiled_ = Failure::none;
  Hook spoiled_hook_ = Hook::validate;
  Failure farewell_ = Failure::none;
  std::array<Duration, 4> stalls_{};
};

}  // namespace poolbook::check
