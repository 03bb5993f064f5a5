/// @file
/// All the state of one run. Only the simulator's own files include this.
#pragma once

#include <deque>
#include <unordered_map>
#include <vector>

#include "sim/condition.hpp"
#include "sim/lock.hpp"
#include "sim/scheduler.hpp"

/// @cond
namespace poolbook::sim {

struct World {
  explicit World(const Settings& how) : settings(how), scheduler(how) {}

  // Whether memory is checked.
  bool watched() const { return settings.chooser != nullptr; }

  const Settings& settings;
  Scheduler scheduler;
  std::deque<Thread> threads;
  Thread* running = nullptr;
  Thread* settling = nullptr;
  int spawned = 0;
  int alive = 0;
  int own_started = 0;
  int own_alive = 0;
  WaitList joining;
  Clock finish_line;            // orders the end of each thread before join_others()
  std::uint64_t fruitless = 0;  // points since made_progress()
  Duration wall_clock_lag{0};
  std::optional<std::string> stopped;

  std::deque<Lock> locks;
  std::deque<Condition> conditions;
  std::vector<Lock*> held;
  std::unordered_map<const void*, Shared> atomics;
  Condition futex;  // where threads sleep on any atomic, with its address as the key
  Lock shared_ptr_lock;
  std::vector<std::function<void()>> at_exit;
  std::vector<void (*)(void*)> key_destructors;
};

inline World* world = nullptr;

inline bool inside() { return world != nullptr && world->running != nullptr; }
inline Thread& me() { return *world->running; }

// Reports what the running thread just did.
inline void note(const Event& event, std::string_view text = {}) {
  if (world->settings.observer != nullptr) world->settings.observer->hear(event, text);
}
inline void note(Kind kind, const void* address, ThreadId other = kNobody) {
  note({.kind = kind, .other = other, .address = reinterpret_cast<std::uintptr_t>(address)});
}
void note(Kind kind, const char* text) = delete;  // it would pass for an address

// Starts a thread for the code under test.
Thread& spawn_own(std::function<void()> body);
// As point(), but skipped straight after a lock: nobody can tell the two moments apart.
void point_unless_just_locked(const char* action);
// This thread looked at `address` and changed nothing. If it keeps doing so, it is made to yield.
void looked_at(const void* address);
// Whether something that may fail spuriously does so now. That is a disturbance.
bool fails_spuriously(const char* what);
// The time, for the code under test. A thread that keeps asking sees it creep on, so that a loop
// which waits for the clock ends.
Duration read_clock();

}  // namespace poolbook::sim
/// @endcond
