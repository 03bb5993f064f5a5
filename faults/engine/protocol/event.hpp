/// @file
/// What happens in a run, as plain data. The referee judges events; report/words.cpp words them.
#pragma once

#include <array>
#include <chrono>
#include <climits>
#include <cstdint>

/// What the engine and the tool say to each other.
namespace poolbook::protocol {

/// Virtual time. A moment is the time since its run began.
using Duration = std::chrono::nanoseconds;
/// The deadline of a wait that has none.
inline constexpr Duration kNever = Duration::max();

/// Main, which owns the pool, is 0. Callers count up from 1, and the pool's own threads down from
/// -1.
using ThreadId = int;
/// No thread.
inline constexpr ThreadId kNobody = INT_MIN;

/// The pool under test, or the second one that `foreign-release` needs.
enum class Which { ours, other };

/// What a pool does to an object. Only the tuned pool has a `farewell`, its `destroy` hook.
enum class Hook { make, validate, reset, destroy, farewell };

/// How a hook fails.
enum class Failure {
  none,            ///< It works.
  quietly,         ///< make returns null, validate says false, reset leaves the object unusable.
  by_exception,    ///< It throws a std::exception.
  by_other_throw,  ///< It throws something else.
};

/// What a thread did. A comment names the fields of Event that it fills in.
enum class Kind {
  // clang-format off
  // It calls the pool: `pool`.
  acquires,  // the timeout in nanoseconds; whether it is worth showing
  releases, drops_lease, returns_holding, throws_holding, moves_onto_itself,
  assigns_over,  // end the loan of `object`
  releases_empty, drops_empty, assigns_to_empty,  // on an empty lease
  releases_again, releases_foreign, releases_null,  // wrong releases
  constructs, moves_lease, looks, calls_stats, calls_close, destroys_pool,
  ends_thread, ends_program,  // and so destroys thread-local objects, or statics
  calls_maintain,  // whether it must reach the minimum
  calls_overdue,  // the age in nanoseconds
  pushes,  // the task
  pops, calls_instance,
  // The call ends.
  returns,
  throws,  // what the call began with; whether it only returns no object
  gets_result,  // what the call began with; its result
  is_lent,  // `object`, or kNull or kStranger; whether it is newly made
  // Hooks: `hook`, `object`.
  hook_begins, stalls,
  hook_ends,  // `failure`; whether a reader should hear of it
  // What a story does outside the pool: `object`.
  leaks,  // whether by an exception
  hands_over,  // to `other`
  soils,  // `failure` is what reset will do; -1 if it is unseen, and leaves no state
  dies,  // `failure` is what validate will do; whether in its holder's hands, or -1 unseen
  breaks_make, audits, turns_clock_back,
  // What main sees.
  at_rest, nobody_wakes, pools_gone,
  is_gone,  // `object`, whose destructor cannot be seen, has been freed
  time_passes,  // how much
  counts,  // what stats() said
  // What the simulator sees: the `address` of a mutex, a condition variable or an atomic.
  sleeps,  // for how long
  is_paused, yields, timer_fires, reads_clock, fails_spuriously,
  starts_thread, joins,  // `other`
  fences, reads_atomic, writes_atomic, updates_atomic,
  locks,  // whether only to read
  unlocks, fails_to_lock,
  blocks,  // `other` holds it
  waits,  // its deadline
  notifies,  // `other`, if anybody waits
  wakes, wakes_at_deadline, wakes_spuriously, times_out,
  signals,  // whether anybody waits
  takes_signal, gets_no_signal,
  prints, raises,
  // What only a trace has: the `address` of a member of the pool.
  runs_line, reads_member,
  writes_member,  // or other memory outside its stack, with no address
  changes,  // its value, or its size; its Sort
  // clang-format on
};

/// What a member of the pool holds.
enum class Sort { number, list, flag, pointer };

inline constexpr int kNull = 0;       ///< The number of a null pointer.
inline constexpr int kStranger = -1;  ///< The number of something that no pool made.

/// One thing that happened.
struct Event {
  Kind kind;                              ///< What.
  int object = kNull;                     ///< Objects are numbered from 1, as they are made.
  Which pool = Which::ours;               ///< Whose.
  Hook hook = Hook::make;                 ///< Which hook.
  Failure failure = Failure::none;        ///< How that fails.
  ThreadId other = kNobody;               ///< A second thread.
  std::array<long long, 3> numbers = {};  ///< As Kind says.
  ThreadId thread = 0;                    ///< Who.
  Duration time = {};                     ///< When.
  std::uintptr_t address = 0;             ///< Tells one lock or member from another.
};

/// Whether a thread enters the pool.
constexpr bool starts_call(const Event& event) { return event.kind < Kind::returns; }
/// Whether a call that begins with `kind` ends with `is_lent` or `gets_result`, unless it throws.
constexpr bool has_result(Kind kind) {
  return kind == Kind::acquires || (kind >= Kind::calls_overdue && kind <= Kind::calls_instance);
}
/// Whether it leaves.
constexpr bool ends_call(const Event& event) {
  return event.kind >= Kind::returns && event.kind <= Kind::is_lent;
}

/// How much an event matters to a reader.
enum class Weight { unseen, detail, story };

/// The weight of `event`.
constexpr Weight weight_of(const Event& event) {
  using enum Kind;
  const auto story_if = [](bool matters) { return matters ? Weight::story : Weight::detail; };
  switch (event.kind) {
      // clang-format off
    case constructs: case looks: case returns: case hook_begins: case breaks_make: case at_rest:
    case nobody_wakes: case pools_gone: case time_passes: case counts: case timer_fires:
    case reads_clock: case raises: case runs_line: case reads_member: case writes_member:
    case changes: case ends_program: case is_gone:
      return Weight::unseen;
    case yields: case fences: case reads_atomic: case writes_atomic: case updates_atomic:
    case locks: case unlocks: case takes_signal: case starts_thread: return Weight::detail;
    // clang-format on
    case notifies: return story_if(event.other != kNobody);
    case soils: return event.numbers[0] < 0 ? Weight::unseen : Weight::story;
    case hook_ends:
    case signals:
    case dies:
      return event.numbers[0] < 0 ? Weight::unseen
                                  : story_if(event.numbers[0] > 0 || event.kind == dies);
    default: return Weight::story;
  }
}

/// What the scheduler may do next. For `pick`, a story has named the options.
enum class Move { run, wake_spuriously, pass_time, notify, pick };

}  // namespace poolbook::protocol
