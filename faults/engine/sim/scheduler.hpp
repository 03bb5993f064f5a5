/// @file
/// The engine's books: who can run, who is blocked, and until when. Private to the engine.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <queue>
#include <vector>

#include "sim/chooser.hpp"
#include "sim/engine.hpp"
#include "sim/races.hpp"

namespace poolbook::sim {

class Fiber;

/// @cond
struct Thread {
  bool own() const { return id < 0; }

  ThreadId id = 0;
  std::size_t index = 0;  // its place among all threads
  std::function<void()> body;
  Fiber* fiber = nullptr;

  Wait delay{.action = "start"};
  const Wait* wait = nullptr;  // null: it can simply go on
  const char* action = "start";
  bool finished = false;
  bool blocked = false;
  std::uint64_t ticket = 0;   // names this spell of being blocked, so that stale timers are ignored
  Thread* earlier = nullptr;  // neighbours in the WaitList
  Thread* later = nullptr;

  Since since = Since::nothing;
  int spin = 0;
  const void* looked_at = nullptr;
  int clock_reads = 0;
  std::uint64_t history = 0;  // a hash of all that it has seen

  Clock clock;
  Clock fenced;    // its clock at its last release fence
  Clock unfenced;  // what its next acquire fence will learn
  Clock ended;

  std::uintptr_t live_top = 0;  // the part of its stack that the code under test may use
  std::uintptr_t live_bottom = 0;
  std::size_t entries = 0;
  std::vector<races::Mark> visitors;  // other threads' accesses to that part

  std::byte* locals = nullptr;
  std::vector<void*> specific;
  std::vector<std::function<void()>> at_exit;
  WaitList joiners;
  void* result = nullptr;
  std::uint64_t draws = 0;
  bool allocation_fails = false;
};

class Scheduler {
 public:
  explicit Scheduler(const Settings& settings) : settings_(settings) {}

  Duration now() const { return now_; }
  bool can_run(const Thread& thread) const;
  bool choosing() const { return choosing_ && settings_.chooser != nullptr; }
  bool set_choosing(bool choosing);

  const std::deque<Thread*>& ready() const { return ready_; }
  void add(Thread& thread) { ready_.push_back(&thread); }
  void block(Thread& thread);
  void unblock(Thread& thread);
  void wake_spuriously(Thread& thread);

  // Who runs next; null if nobody can. `running` is the thread that could go on, if any.
  Thread* next(Thread* running, bool yielding);

  std::optional<Duration> pass_time(Duration leeway);
  void creep(Duration time) { now_ += time; }

  std::size_t choose(const Choice& choice) const;

 private:
  struct Timer {
    Duration deadline;
    std::uint64_t ticket;
    Thread* thread;
    bool operator>(const Timer& other) const {
      return deadline != other.deadline ? deadline > other.deadline : ticket > other.ticket;
    }
  };

  const Timer* next_timer();
  void refresh();
  Thread* first_come(Thread* running, bool yielding);
  Thread* chosen(Thread* running, bool yielding);

  const Settings& settings_;
  bool choosing_ = true;
  Duration now_{0};
  std::uint64_t tickets_ = 0;
  int ticks_ = 0;  // how often in a row time has passed only for the tested code's own threads
  std::deque<Thread*> ready_;      // longest without a turn first; some may have to block again
  std::vector<Thread*> sleepers_;  // those who may wake spuriously
  std::vector<Thread*> options_;
  std::priority_queue<Timer, std::vector<Timer>, std::greater<>> timers_;
};
/// @endcond

}  // namespace poolbook::sim
