/// @file
/// The state behind simulated condition variables and semaphores, and behind waiting on an atomic.
#pragma once

#include "sim/engine.hpp"
#include "sim/races.hpp"

namespace poolbook::sim {

/// Threads that sleep until they are notified. A notify with nobody asleep is lost.
class Condition {
 public:
  /// One thread's place in the queue. Make it, unlock, then sleep: no notify can fall in between.
  class Sleeper {
   public:
    /// Joins the queue, for notifies with the same `key`.
    Sleeper(Condition& condition, const void* key);
    Sleeper(const Sleeper&) = delete;
    Sleeper& operator=(const Sleeper&) = delete;

    /// Sleeps until a notify, `deadline` or, if `may_wake_spuriously`, any moment at all. Returns
    /// false if the deadline has come.
    bool sleep(Duration deadline, bool may_wake_spuriously);

   private:
    friend Condition;
    void leave();

    Condition* condition_;  // null once out of the queue
    const void* key_;
    Thread* thread_;
    bool woken_ = false;
    WaitList bed_;
    Sleeper* earlier_ = nullptr;
    Sleeper* later_ = nullptr;
  };

  /// Wakes any one sleeper, or all. One whose deadline has just come may swallow the notify.
  void notify(const void* key, bool all);
  /// Whether anybody is in the queue.
  bool has_sleepers() const { return first_ != nullptr; }

  const void* address = nullptr;  ///< Of the object that it stands for.
  Shared shared;                  ///< What orders its users.
  WaitList waiting;               ///< For a semaphore: who waits for its count to rise.

 private:
  Sleeper* find(const void* key, std::size_t skip) const;
  void wake(Sleeper& sleeper) const;

  Sleeper* first_ = nullptr;
  Sleeper* last_ = nullptr;
};

}  // namespace poolbook::sim
