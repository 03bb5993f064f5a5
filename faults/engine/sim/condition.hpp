/// @file
/// The state behind simulated condition variables, and behind waiting on an atomic.
#pragma once

#include "sim/engine.hpp"

namespace poolbook::sim {

/// Threads that sleep until they are notified. A notify with nobody asleep is lost.
class Condition {
 public:
  /// One thread's place in the queue. Make it, unlock, then sleep: no notify can fall in between.
  class Sleeper {
   public:
    /// Joins the queue, for notifies with the same `key`.
    explicit Sleeper(Condition& condition, const void* key = nullptr);
    Sleeper(const Sleeper&) = delete;
    Sleeper& operator=(const Sleeper&) = delete;
    ~Sleeper();

    /// Sleeps until a notify, `deadline` or, if `may_wake_spuriously`, any moment at all.
    void sleep(Duration deadline, bool may_wake_spuriously);

   private:
    friend Condition;
    void leave();

    Condition* condition_;  // null once out of the queue
    const void* key_;
    ThreadId thread_ = self();
    bool woken_ = false;
    WaitList bed_;
    Sleeper* earlier_ = nullptr;
    Sleeper* later_ = nullptr;
  };

  constexpr Condition() = default;
  Condition(const Condition&) = delete;
  Condition& operator=(const Condition&) = delete;
  ~Condition();

  /// Wakes any one sleeper. It may be one whose deadline has just come, which swallows the notify.
  void notify_one(const void* key = nullptr);
  /// Wakes every sleeper.
  void notify_all(const void* key = nullptr);

 private:
  void begin_notify(const void* key);
  Sleeper* find(const void* key, std::size_t skip) const;
  static void wake(Sleeper& sleeper);

  Sleeper* first_ = nullptr;
  Sleeper* last_ = nullptr;
};

}  // namespace poolbook::sim
