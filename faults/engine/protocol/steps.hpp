/// @file
/// What a pool can do, and the table of steps. No other file knows what a step's number means.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <string_view>

namespace poolbook {

/// A set of things that a pool's interface offers. An adapter has some; a story needs some.
using Capabilities = unsigned;

inline constexpr Capabilities kAnyPool = 0;         ///< It lends and takes back.
inline constexpr Capabilities kCap = 1 << 0;        ///< It is told a cap, and so has waiters.
inline constexpr Capabilities kPointers = 1 << 1;   ///< Its release() takes any pointer.
inline constexpr Capabilities kLeases = 1 << 2;     ///< It lends a handle that gives back.
inline constexpr Capabilities kTimeout = 1 << 3;    ///< Its acquire() takes a timeout.
inline constexpr Capabilities kHooks = 1 << 4;      ///< It calls validate and reset.
inline constexpr Capabilities kStats = 1 << 5;      ///< It has stats().
inline constexpr Capabilities kClose = 1 << 6;      ///< It has close().
inline constexpr Capabilities kPolicies = 1 << 7;   ///< It has the tuned pool's options and upkeep.
inline constexpr Capabilities kOverdue = 1 << 8;    ///< It has overdue().
inline constexpr Capabilities kTasks = 1 << 9;      ///< It is a queue, with push() and pop().
inline constexpr Capabilities kInstance = 1 << 10;  ///< It is a singleton, with instance().

/// Its objects are seen as they are made and destroyed, so that can fail or stall.
inline constexpr Capabilities kWatched = 1 << 16;
inline constexpr Capabilities kProbes = 1 << 17;   ///< Their state and health are the checker's.
inline constexpr Capabilities kRepeats = 1 << 18;  ///< What has been released can be so again.
inline constexpr Capabilities kMoves = 1 << 19;    ///< Its leases, if it has any, can be moved.
inline constexpr Capabilities kAssigns = 1 << 20;  ///< They can be assigned.
inline constexpr Capabilities kTwins = 1 << 21;    ///< A second pool can be built beside it.
inline constexpr Capabilities kInstant = 1 << 24;  ///< Its acquire takes no time, but to wait.
/// What a step's interface always offers, and a pool in its author's own shape may not.
inline constexpr Capabilities kByContract =
    kWatched | kProbes | kRepeats | kMoves | kAssigns | kTwins | kInstant;

inline constexpr Capabilities kAuthorsOwn = 1 << 25;  ///< It has no step's interface.
inline constexpr Capabilities kTries = 1 << 22;       ///< It has an acquire that never waits.
inline constexpr Capabilities kOwnTimeout = 1 << 23;  ///< It gives up after a time of its own.

/// Whether `offered` includes all that is `needed`.
constexpr bool covers(Capabilities offered, Capabilities needed) {
  return (needed & ~offered) == 0;
}

inline constexpr int kOwnShape = 0;   ///< In place of a step: the pool has its author's interface.
inline constexpr int kSteps = 4;      ///< How many steps the course has.
inline constexpr int kTuned = 5;      ///< What `--step` calls the tuned pool's interface.
inline constexpr int kQueue = 6;      ///< The interface of an interview's bounded queue.
inline constexpr int kSingleton = 7;  ///< That of its singleton.
/// Where a fault names its first step: no step requires it, and a break of it is only advice.
inline constexpr int kAdvice = 99;
/// Likewise: it is run only when it is asked for by name.
inline constexpr int kByName = 101;

/// An interface, with the faults that it must survive and the lesson that teaches it.
struct Step {
  int number;                 ///< As on the command line.
  std::string_view name;      ///< In a sentence: "step 2".
  std::string_view word;      ///< Its idea: "bound".
  std::string_view folder;    ///< Under steps/.
  std::string_view header;    ///< Its reference, in that folder.
  std::string_view lesson;    ///< Its page in the book.
  std::string_view model;     ///< Its state-machine property.
  Capabilities capabilities;  ///< What its interface offers.
  std::string_view adapter;   ///< Its header in check/adapters.
  std::string_view create;    ///< The function there that builds a pool.
  bool in_parts = false;      ///< Whether it is too much to do at once.

  /// Whether its interface offers all that is `needed`.
  constexpr bool can(Capabilities needed) const { return covers(capabilities, needed); }
  /// Whether it is one of the course's steps, with a column in the matrix and an exercise.
  constexpr bool in_course() const { return number <= kSteps; }
  /// Whether it must survive a fault that is first mended in step `from`.
  constexpr bool must_survive(int from) const { return from <= number; }
  /// Whether such a fault is run against it at all.
  constexpr bool meets(int from) const { return from <= std::max(number, kSteps); }
};

/// What step 4 offers.
inline constexpr Capabilities kLifecycle = kCap | kLeases | kTimeout | kHooks | kStats;

/// The course, and then the tuned pool.
inline constexpr std::array<Step, kTuned> kStepTable{{
    {1, "step 1", "reuse", "1_reuse", "pool.hpp", "lesson-1", "step1-model",
     kByContract | kPointers, "pointers", "create_uncapped"},
    {2, "step 2", "bound", "2_bound", "pool.hpp", "lesson-2", "step2-model",
     kByContract | kPointers | kCap, "pointers", "create_capped"},
    {3, "step 3", "track", "3_track", "pool.hpp", "lesson-3", "step3-model",
     kByContract | kPointers | kCap, "pointers", "create_capped"},
    {4, "step 4", "lease", "4_lease", "pool.hpp", "lesson-4", "step4-model",
     kByContract | kLifecycle, "leases", "create_leasing", true},
    {kTuned, "the tuned pool", "tuned", "tuned", "include/poolbook/pool.hpp", "tuned-pool",
     "step4-model", kByContract | kLifecycle | kClose | kPolicies, "tuned", "create_tuned"},
}};

/// What an interview may ask for in place of a pool. Neither has a lesson.
inline constexpr std::array<Step, 2> kProblemTable{{
    {kQueue, "a bounded queue", {}, {}, {}, {}, {}, kCap | kTasks, "queue", "create_queue"},
    {kSingleton,
     "a singleton",
     {},
     {},
     {},
     {},
     {},
     kWatched | kInstance,
     "singleton",
     "create_singleton"},
}};

/// The row of step `number`. Throws std::out_of_range if there is none.
constexpr const Step& step_numbered(int number) {
  if (number >= kQueue) return kProblemTable.at(static_cast<std::size_t>(number - kQueue));
  return kStepTable.at(static_cast<std::size_t>(number - 1));
}

/// The first `count` steps; by default, the course.
constexpr std::span<const Step> first_steps(int count = kSteps) {
  return std::span<const Step>(kStepTable).first(static_cast<std::size_t>(count));
}

}  // namespace poolbook
