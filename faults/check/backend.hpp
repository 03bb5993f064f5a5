/// @file
/// The hooks that a pool is given, and the faults that can be injected into them.
#pragma once

#include <array>
#include <memory>

#include "check/ledger.hpp"
#include "check/referee.hpp"
#include "check/subject.hpp"

namespace poolbook::check {

/// The four things that a pool does to an object.
enum class Hook { make, validate, reset, destroy };

/// Stands in for the database, or whatever else makes the objects. Every hook holds a switch point.
class Backend {
 public:
  /// Reports every hook to `referee`.
  explicit Backend(Referee& referee) : referee_(referee) {}

  /// The hooks for `pool`.
  Hooks hooks(Which pool);
  /// What a Probe's destructor does.
  void destroy(const Probe* probe);

  /// The next `times` calls of make fail, once `after` more have worked.
  void fail_make(int times, Mishap how, int after = 0);
  /// Every make fails until `time` has passed.
  void fail_make_for(sim::Duration time, Mishap how);
  /// The next call of `hook` takes `time`.
  void stall(Hook hook, sim::Duration time);
  /// `object` stops working, and validate reports it by `how`.
  void kill(Object& object, Mishap how);
  /// Every object that is made from now on is dead at once, and validate reports it by `how`.
  void make_only_duds(Mishap how) { dud_ = how; }
  /// The tuned pool's destroy hook throws from now on.
  void fail_destroy(Mishap how) { destroy_mishap_ = how; }
  /// Calls off every failure and stall that has not happened yet.
  void recover();

 private:
  std::unique_ptr<Probe> make(Which pool);
  bool validate(Which pool, Probe& probe);
  void reset(Which pool, Probe& probe);
  void before_destructor(Which pool, Probe& probe);
  void work(Hook hook);

  Referee& referee_;
  int makes_before_failure_ = 0;
  int make_failures_ = 0;
  sim::Duration make_fails_until_{0};
  Mishap make_mishap_ = Mishap::none;
  Mishap dud_ = Mishap::none;
  Mishap destroy_mishap_ = Mishap::none;
  std::array<sim::Duration, 4> stalls_{};
};

}  // namespace poolbook::check
