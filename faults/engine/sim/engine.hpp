/// @file
/// Simulated threads in virtual time. One runs at a time, and only a Chooser decides which.
///
/// Threads switch at *points*: calls of point() and await(). The clock stands still until no thread
/// can run. Everything but run() is called from inside a simulated thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/violation.hpp"
#include "sim/chooser.hpp"

namespace poolbook::sim {

using protocol::Duration, protocol::Event, protocol::Kind, protocol::kNever, protocol::kNobody,
    protocol::Rule, protocol::ThreadId, protocol::Violation;

class Library;
struct Thread;

/// Hears of a run, on the thread to which each thing happens.
class Observer {
 public:
  virtual ~Observer() = default;
  /// Something happened.
  virtual void hear(const Event& event, std::string_view text) = 0;
  /// The run is about to end, with a violation or else because `text` cannot be simulated.
  virtual void stopping(const std::optional<Violation>& violation, std::string_view text) = 0;
  /// A hash of all that the observer and the threads' scripts remember.
  virtual std::uint64_t digest() const = 0;
  /// The code under test is busy, and has not met a limit yet.
  virtual void alive() = 0;
};

/// Follows the code under test statement by statement. That is slow, so a search has none.
class Tracer {
 public:
  virtual ~Tracer() = default;
  /// A statement is about to run.
  virtual void runs() = 0;
  /// Memory is about to be touched. Returns a number by which a later race can name this access.
  virtual std::uint32_t touches(std::uintptr_t address, std::size_t size, bool writes) = 0;
};

/// How to run.
struct Settings {
  /// Without one, threads and locks go first come, first served, and memory is not checked.
  Chooser* chooser = nullptr;
  Library* library = nullptr;    ///< The code under test.
  Observer* observer = nullptr;  ///< Who hears of it.
  Tracer* tracer = nullptr;      ///< Who follows it.
  bool spurious = false;         ///< Whether waits may end, and tries fail, for no reason.
  Duration wakeup{0};            ///< How long a notified thread takes to run.
};

/// Runs `main` as thread 0, until it and every thread from spawn() has finished. Returns the text
/// that was given to stop(), if that ended the run.
std::optional<std::string> run(const Settings& settings, std::function<void()> main);

/// Ends the run. Unfinished threads are abandoned, not unwound.
[[noreturn]] void stop(std::optional<Violation> violation, std::string_view text = {});
/// Ends the run, which broke `rule`.
[[noreturn]] inline void stop(Rule rule, std::string_view text = {}) {
  stop(Violation{rule}, text);
}
/// Ends the run, because `what` cannot be simulated.
[[noreturn]] inline void refuse(std::string_view what) { stop(std::nullopt, what); }
/// Ends the run silently: nothing new would come of it.
[[noreturn]] void abandon();

/// Starts a thread, after `delay`. What the caller has done so far happens before all that it does.
ThreadId spawn(std::function<void()> body, Duration delay = {});
/// Waits for every thread from spawn() to finish. All that they did happens before what follows.
void join_others();
/// The running thread, or kNobody outside a run. The tested code's own threads count down from -1.
ThreadId self();
/// Whether the code under test has a thread of its own that has not finished.
bool has_own_threads();
/// Whether `address` lies in the running thread's stack.
bool in_stack(std::uintptr_t address);
/// Whether a crash at `address` means that it has overflowed that stack.
bool near_stack_end(std::uintptr_t address);
/// Runs `code`, which enters the code under test, in a part of the stack that is dead afterwards.
void enter(const std::function<void()>& code);
/// Whether this thread has `thread_local` objects to destroy.
bool has_thread_locals();
/// Destroys them.
void destroy_thread_locals();

/// The threads that are blocked on one thing, oldest first.
struct WaitList {
  Thread* first = nullptr;  ///< The engine's own.
  Thread* last = nullptr;   ///< The engine's own.
};

/// What a thread waits for.
struct Wait {
  const char* action;                     ///< What it is about to do: "lock the mutex".
  WaitList* list = nullptr;               ///< Given to changed() when `ready` may have turned true.
  std::function<bool()> ready = nullptr;  ///< Empty: only the deadline ends the wait.
  Duration deadline = kNever;             ///< When to give up.
  bool* woken = nullptr;                  ///< If given, a spurious wakeup may set it.
};

/// A point at which this thread blocks until it is ready or the deadline comes. Returns which.
bool await(const Wait& wait);
/// Has the threads in `list` look again at what they wait for.
void changed(WaitList& list);
/// A point: another thread may run before this one goes on to `action`.
void point(const char* action);
/// Hands over to another thread, if one can run.
void yield();
/// Blocks until the clock reaches `moment`.
void sleep_until(Duration moment);
/// Blocks while the clock moves on by `time`.
void sleep_for(Duration time);

/// What a thread has done since its last point. It lets the search skip a point at which a switch
/// would lead to nothing that a switch at the point before does not.
enum class Since { nothing, only_locked, more };
/// Tells the engine what this thread has done since its last point.
void set_since(Since since);
/// Tells the engine that work got done, so that nobody has been spinning so far.
void made_progress();

/// Folds `value` into `hash`.
constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
  hash = (hash ^ value) * 0x9E3779B97F4A7C15U + 1;
  return hash ^ (hash >> 29);
}
/// Says that what this thread does next may depend on `value`.
void learn(std::uint64_t value);
/// A hash that is equal when each thread has seen the same things in the same order.
std::uint64_t state();
/// The same, but equal only if later options will also come in the same order.
std::uint64_t ordered_state();

/// The time.
Duration now();
/// Sets the wall clock back by `time`. The steady clock goes on.
void turn_wall_clock_back(Duration time);

/// Blocks until no other thread can run, and holds the clock there. One thread at a time may.
void settle();
/// After settle(): moves the clock to the next deadline, or only halfway, to a spurious wakeup. A
/// thread of the tested code's own that only ticks may oversleep, by up to `leeway`. Returns the
/// time that passed, or nothing if nobody has anything to wake up for.
std::optional<Duration> pass_time(Duration leeway = kNever);

/// After settle(): wakes `thread` for no reason, if its wait allows that.
void rouse(ThreadId thread);

/// Has the chooser pick, free of charge, a number below `options`.
std::size_t pick(std::size_t options, const Describe& describe);
/// Turns choices off or on, and returns how it was. While off, the first option is always taken.
bool set_choosing(bool choosing);

/// How many points all runs in this process have passed.
std::uint64_t operations();
/// How much all runs in this process have cost, counted and not timed.
std::uint64_t work();

}  // namespace poolbook::sim
