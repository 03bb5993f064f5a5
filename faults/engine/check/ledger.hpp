/// @file
/// What can be seen from outside a pool: its objects, and the calls in progress.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "protocol/habits.hpp"
#include "protocol/violation.hpp"

namespace poolbook::check {

using namespace protocol;

/// Orders events, many of which share one moment of virtual time.
using Stamp = int;

/// One object, from the start of its make.
struct Object {
  /// Where it is. An object inside validate or reset is `idle`, with `in_hook` set.
  enum class State { making, idle, held, leaked, destroying, gone };

  int number = kNull;             ///< From 1, once it is made.
  Which pool = Which::ours;       ///< Who made it.
  State state = State::making;    ///< Where it is.
  ThreadId holder = kNobody;      ///< Who holds it, or last did.
  ThreadId in_hook = kNobody;     ///< Who is running a hook on it.
  Hook hook = Hook::make;         ///< Which hook that is.
  ThreadId settling = kNobody;    ///< Whose unfinished call made it or took it back.
  Stamp idle_since = 0;           ///< When that call ended.
  Duration made_at{0};            ///< When its make ended.
  Duration lent_at{0};            ///< When its latest loan began.
  Duration back_at{0};            ///< When it last came back.
  bool dirty = false;             ///< It carries a borrower's state.
  Stamp died = 0;                 ///< When it died; 0 while it lives.
  Failure death = Failure::none;  ///< What validate does once it is dead.
  Failure reset = Failure::none;  ///< What reset does to it.
  bool rejected = false;          ///< A hook has told the pool that it is unusable.
  bool stillborn = false;         ///< It was dead when it was made, which a pool need not check.

  /// Whether it counts towards the cap.
  bool alive() const { return state != State::gone; }
  /// Whether its destructor has started.
  bool destroyed() const { return state == State::destroying || state == State::gone; }
};

/// What one thread is doing in the pool.
struct Call {
  Event start;                   ///< How it began.
  Stamp began = 0;               ///< When, in the order of events.
  Stamp queued = 0;              ///< When it was first seen asleep; 0 until then.
  Duration timeout = kNever;     ///< What acquire was given.
  Duration waited{0};            ///< Time asleep while no thread could run, hooks aside.
  Duration excused{0};           ///< The same, while an object may have been made unseen.
  int timer_wakeups = 0;         ///< How often a deadline has woken it.
  int rival_acquires = 0;        ///< Acquires that overlap it.
  ThreadId helper = kNobody;     ///< The last thread that it started.
  bool alone = true;             ///< No other call overlaps it.
  bool in_hook = false;          ///< It is inside a hook.
  bool own_make_failed = false;  ///< So it may back off.
  bool any_make_failed = false;  ///< So it may throw.
  bool met_unusable = false;     ///< One of its hooks rejected an object.
  bool read_clock = false;       ///< So it may know how old an object is.

  /// Whether it is an acquire().
  bool acquires() const { return start.kind == Kind::acquires; }
  /// Whether its wait has so often ended by a timer, and started again, that it is a poll.
  bool polls() const { return timer_wakeups > 4; }
  /// Whether it gives something back, rightly or wrongly.
  bool releases() const {
    return start.kind >= Kind::releases && start.kind <= Kind::releases_null;
  }
};

/// The books of one run.
struct Ledger {
  std::vector<Object> objects;  ///< In the order in which their makes began.
  std::vector<Call> calls;      ///< By thread, lowest first.
  bool broken = false;          ///< A fault has been injected, so objects may need replacing.
  bool auditing = false;        ///< All callers are done, so a wait means a lost slot.
  bool closing = false;         ///< close() has been called.
  Stamp closed = 0;             ///< When it returned.

  /// How many objects of `pool` fit `test`.
  std::size_t count(Which pool, auto test) const {
    return static_cast<std::size_t>(std::ranges::count_if(
        objects, [&](const Object& object) { return object.pool == pool && test(object); }));
  }
  /// How many objects of `pool` are in `state`.
  std::size_t count(Which pool, Object::State state) const {
    return count(pool, [state](const Object& object) { return object.state == state; });
  }
  /// The object with this number, or null.
  const Object* object(int number) const {
    // Its place is its number's, unless a make has failed or has been overtaken.
    const auto place = static_cast<std::size_t>(number - 1);
    if (place < objects.size() && objects[place].number == number) return &objects[place];
    const auto found = std::ranges::find(objects, number, &Object::number);
    return number == kNull || found == objects.end() ? nullptr : &*found;
  }
  /// Whether only sleepers are inside the pool, given that no thread can run.
  bool only_sleepers() const {
    const auto sleeps = [](const Call& call) { return call.acquires() && !call.own_make_failed; };
    const auto in_hook = [](const Object& object) { return object.in_hook != kNobody; };
    return std::ranges::all_of(calls, sleeps) && std::ranges::none_of(objects, in_hook);
  }
};

}  // namespace poolbook::check
