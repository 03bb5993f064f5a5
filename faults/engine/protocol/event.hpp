/// @file
/// What happens in a run, as plain data. The referee judges events; report/words.cpp words them.
#pragma once

#include <array>
#include <chrono>
#include <climits>

/// What the engine and the tool say to each other.
namespace poolbook::protocol {

/// Virtual time. A moment is the time since its run began.
using Duration = std::chrono::nanoseconds;
/// The deadline of a wait that has none.
inline constexpr Duration kNever = Duration::max();

/// Main, which owns the pool, is 0. Callers count up from 1.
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
  releases, drops_lease, returns_holding, throws_holding,
  assigns_over,  // end the loan of `object`
  releases_empty, drops_empty, assigns_to_empty,  // on an empty lease
  releases_again, releases_foreign, releases_null,  // wrong releases
  constructs, moves_lease, looks, calls_stats, calls_close, destroys_pool,
  calls_maintain,  // whether it must reach the minimum
  // The call ends.
  returns,
  throws,  // what the call began with
  is_lent,  // `object`, or kNull or kStranger; whether it is newly made
  // Hooks: `hook`, `object`.
  hook_begins, stalls,
  hook_ends,  // `failure`; whether a reader should hear of it
  // What a story does outside the pool: `object`.
  leaks,  // whether by an exception
  hands_over,  // to `other`
  soils,  // `failure` is what reset will do
  dies,  // `failure` is what validate will do; whether in its holder's hands, or -1 unseen
  breaks_make, audits,
  // What main sees.
  at_rest, nobody_wakes, pools_gone,
  time_passes,  // how much
  counts,  // what stats() said
  // What the simulator sees. `other` holds the mutex, or is notified.
  is_paused, yields, sleeps, timer_fires, fences, reads_atomic, writes_atomic, updates_atomic,
  locks, unlocks, blocks, fails_to_lock, waits, notifies, wakes, wakes_at_deadline,
  wakes_spuriously, times_out,
  signals,  // whether anybody waits
  takes_signal, gets_no_signal,
  // clang-format on
};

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
};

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
      return Weight::unseen;
    case yields: case fences: case reads_atomic: case writes_atomic: case updates_atomic:
    case locks: case unlocks: case takes_signal: return Weight::detail;
    // clang-format on
    case notifies: return story_if(event.other != kNobody);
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
