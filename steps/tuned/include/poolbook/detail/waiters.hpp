/// @file
/// The queue of callers that wait for a slot.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <mutex>

#include "list.hpp"
#include "request.hpp"
#include "slots.hpp"

namespace poolbook::detail {

/// One waiting caller, on that caller's stack. With a condition variable each, the pool chooses
/// who wakes.
template <class T>
struct Waiter : Link {
  explicit Waiter(const Request& wanted) : request(wanted) {}

  const Request& request;
  Interruption unused;  // stands in where the caller has no stop token
  Interruption& interruption = request.interruption ? *request.interruption : unused;
  Slot<T>* slot = nullptr;
  bool woken = false;
  std::condition_variable wakeup;
};

/// Where a caller joins the queue. One that has had a turn and got nothing keeps its place.
enum class Place { back, front };

/// Waiters in order of priority, then of arrival. Call it under the lock.
template <class T>
class Waiters {
 public:
  std::size_t size() const { return high_.size() + normal_.size() + racing_; }

  /// Waiters that were woken without a slot, and have not run yet.
  std::size_t racing() const { return racing_; }

  bool any_asleep() const { return high_.size() + normal_.size() > 0; }

  /// The sleeper to serve next. There must be one.
  Waiter<T>& first() { return high_.empty() ? normal_.front() : high_.front(); }

  /// Sleeps until wake(), the deadline or an interruption. Returns whether it was woken.
  /// @keeps{safe} The waiter leaves the queue on every way out. A cancelled thread unwinds from
  /// inside the wait, with the lock held again.
  bool sleep(std::unique_lock<std::mutex>& lock, Waiter<T>& waiter, Place place,
             TimePoint deadline) {
    if (place == Place::front) {
      queue_of(waiter).push_front(waiter);
    } else {
      queue_of(waiter).push_back(waiter);
    }
    waiter.woken = false;
    waiter.interruption.sleeper = &waiter.wakeup;
    try {
      waiter.wakeup.wait_until(lock, deadline,
                               [&] { return waiter.woken || waiter.interruption.requested; });
    } catch (...) {
      leave(waiter);
      throw;
    }
    leave(waiter);
    return waiter.woken;
  }

  /// Wakes a sleeper, and hands it `slot`. With null, it has to race newcomers for one.
  /// @keeps{safe} It notifies under the lock: after that, the waiter and its stack may be gone.
  void wake(Waiter<T>& waiter, Slot<T>* slot) {
    queue_of(waiter).remove(waiter);
    if (!slot) ++racing_;
    waiter.slot = slot;
    waiter.woken = true;
    waiter.wakeup.notify_one();
  }

  /// For the child of a fork(), in which the waiters' threads do not exist.
  void forget_all() {
    high_.clear();
    normal_.clear();
    racing_ = 0;
  }

 private:
  void leave(Waiter<T>& waiter) {
    waiter.interruption.sleeper = nullptr;
    if (!waiter.woken) {
      queue_of(waiter).remove(waiter);
    } else if (!waiter.slot) {
      --racing_;
    }
  }

  List<Waiter<T>>& queue_of(const Waiter<T>& waiter) {
    return waiter.request.priority == Priority::high ? high_ : normal_;
  }

  List<Waiter<T>> high_;
  List<Waiter<T>> normal_;
  std::size_t racing_ = 0;
};

}  // namespace poolbook::detail
