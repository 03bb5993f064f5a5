/// @file
/// Simulated threads in virtual time. One runs at a time, and only a Chooser decides which.
///
/// Threads switch at *points*: calls of point() and await(). The clock stands still until no thread
/// can run. Everything but run() is called from inside a simulated thread.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "sim/chooser.hpp"

namespace poolbook::sim {

struct Thread;

using protocol::Duration, protocol::Event, protocol::Kind, protocol::kNever, protocol::kNobody,
    protocol::ThreadId;

/// Why a run cannot go on.
enum class Trouble {
  deadlock,     ///< No thread can ever run again, short of a spurious wakeup.
  spinning,     ///< Threads keep running and get nowhere.
  misuse,       ///< Undefined behaviour, such as unlocking another thread's mutex.
  unsupported,  ///< Something that is not simulated.
};

/// How a run ended early.
struct Failure {
  Trouble trouble;   ///< The kind.
  std::string what;  ///< The particulars, as a phrase.
};

/// How to run.
struct Settings {
  /// Without one, each thread runs until it blocks, first come first served.
  Chooser* chooser = nullptr;
  /// Whether condition variables may wake, and weak compare-exchanges fail, for no reason.
  bool spurious = false;
  /// How many operations may pass between calls of made_progress(). Zero: any number.
  std::uint64_t patience = 0;
  /// Hears each event, on the thread that it happens to.
  std::function<void(const Event&, std::string_view)> on_event = nullptr;
  /// Hears of a failure while the failing thread's stack is still there.
  std::function<void(const Failure&)> on_failure = nullptr;
};

/// Runs `main` as thread 0, until every thread has finished or the run fails.
std::optional<Failure> run(const Settings& settings, std::function<void()> main);

/// Ends the run. Unfinished threads are abandoned, not unwound.
[[noreturn]] void stop(Trouble trouble, std::string_view what);

/// Starts a thread, after `delay`. What the caller has done so far happens before all that it does.
ThreadId spawn(std::function<void()> body, Duration delay = {});
/// Waits for every other thread to finish. All that they did happens before what follows.
void join_others();
/// The running thread, or kNobody outside a run.
ThreadId self();
/// Whether a crash at `address` means that the running thread has overflowed its stack.
bool near_stack_end(const void* address);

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
/// As point(), but skipped straight after a lock: nobody can tell the two moments apart.
void point_unless_just_locked(const char* action);

/// Tells the engine that this thread looked at `address` and changed nothing. A thread that keeps
/// doing so is spinning, and is made to yield.
void looked_at(const void* address);
/// Tells the engine that work got done, so that nobody has been spinning so far.
void made_progress();

/// The time.
Duration now();
/// The time, for the code under test. A thread that keeps asking sees it creep on, so that a loop
/// which waits for the clock ends.
Duration read_clock();

/// Blocks until no other thread can run, and holds the clock there. One thread at a time may.
void settle();
/// After settle(): moves the clock to the next deadline, or only halfway, to a spurious wakeup.
/// Returns the time that passed, or nothing if no thread has a deadline.
std::optional<Duration> pass_time();

/// Has the chooser pick, free of charge, a number below `options`.
std::size_t pick(std::size_t options, const Describe& describe);
/// Whether something that may fail spuriously does so now. It counts as a disturbance.
bool fails_spuriously();
/// Turns choices off or on, and returns how it was. While off, the first option is always taken.
bool set_choosing(bool choosing);

/// Reports what this thread just did.
void note(const Event& event, std::string_view action = {});

/// How many operations all runs in this process have made.
std::uint64_t operations();
/// A number that differs from call to call, and is the same in every run.
std::uint32_t entropy();

}  // namespace poolbook::sim
