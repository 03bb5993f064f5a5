/// @file
/// What can be seen from outside a pool: its objects, and the calls in progress.
#pragma once

#include <cstddef>
#include <deque>
#include <vector>

#include "sim/engine.hpp"

namespace poolbook::check {

/// Orders events, many of which share one moment of virtual time.
using Stamp = int;

/// The pool under test, or the second one that `foreign-release` needs.
enum class Which { ours, other };

/// How a hook fails.
enum class Mishap {
  none,            ///< It works.
  quietly,         ///< make returns null, validate says false, reset leaves the object unusable.
  by_exception,    ///< It throws a std::exception.
  by_other_throw,  ///< It throws something else.
};

/// One object, from the start of its make.
struct Object {
  /// Where it is. An object inside validate or reset is `idle`, with `in_hook` set.
  enum class State { making, idle, held, leaked, destroying, gone };

  int number = 0;                         ///< From 1, once it is made.
  Which pool = Which::ours;               ///< Who made it.
  State state = State::making;            ///< Where it is.
  sim::ThreadId holder = sim::kNobody;    ///< Who holds it, or last did.
  sim::ThreadId in_hook = sim::kNobody;   ///< Who is running a hook on it.
  sim::ThreadId settling = sim::kNobody;  ///< Whose unfinished call made it or took it back.
  Stamp idle_since = 0;                   ///< When that call ended.
  sim::Duration made_at{0};               ///< When its make ended.
  bool dirty = false;                     ///< It carries a borrower's state.
  Stamp died = 0;                         ///< When it died; 0 while it lives.
  Mishap death = Mishap::none;            ///< What validate does once it is dead.
  Mishap reset = Mishap::none;            ///< What reset does to it.
  bool condemned = false;                 ///< A hook has told the pool that it is unusable.

  /// Whether it counts towards the cap.
  bool alive() const { return state != State::gone; }
};

/// What one thread is doing in the pool.
struct Call {
  /// `none` while the thread is outside the pool.
  enum class Kind { none, acquire, release, other };

  Kind kind = Kind::none;               ///< Which call.
  Which pool = Which::ours;             ///< On which pool.
  Stamp began = 0;                      ///< When, in the order of events.
  Stamp queued = 0;                     ///< When it was first seen asleep; 0 until then.
  sim::Duration started{0};             ///< When, by the clock.
  sim::Duration timeout = sim::kNever;  ///< What acquire was given.
  sim::Duration waited{0};              ///< Time asleep while no thread could run, hooks aside.
  int timer_wakeups = 0;                ///< The thread's count when the call began.
  int rival_acquires = 0;               ///< Acquires that overlap it.
  bool alone = true;                    ///< No other call overlaps it.
  bool in_hook = false;                 ///< It is inside a hook.
  bool own_make_failed = false;         ///< So it may back off.
  bool any_make_failed = false;         ///< So it may throw.
  bool met_unusable = false;            ///< One of its hooks rejected an object.
};

/// The books of one run.
struct Ledger {
  std::deque<Object> objects;  ///< By Probe index.
  std::vector<Call> calls;     ///< By thread.
  Stamp clock = 0;             ///< The latest stamp.

  /// How many objects of `pool` fit `test`.
  template <class Test>
  std::size_t count(Which pool, Test test) const {
    std::size_t total = 0;
    for (const Object& object : objects) total += object.pool == pool && test(object) ? 1 : 0;
    return total;
  }

  /// How many objects of `pool` are in `state`.
  std::size_t count(Which pool, Object::State state) const {
    return count(pool, [state](const Object& object) { return object.state == state; });
  }

  /// The running thread's call.
  Call& call() {
    const auto thread = static_cast<std::size_t>(sim::self());
    if (thread >= calls.size()) calls.resize(thread + 1);
    return calls[thread];
  }
};

}  // namespace poolbook::check
