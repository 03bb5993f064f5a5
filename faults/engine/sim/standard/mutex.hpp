/// @file
/// The simulated `<mutex>` and `<shared_mutex>`. `lock_guard` and `scoped_lock` work as they are.
#pragma once

#include <functional>
#include <utility>

#include "sim/lock.hpp"
#include "sim/standard/chrono.hpp"
#include "sim/standard/real.hpp"

namespace poolbook::sim::standard {

template <bool Recursive, bool Timed, bool Shared>
class BasicMutex {
 public:
  void lock() { lock_.lock(kNever, Recursive); }
  bool try_lock() { return kTries && lock_.lock(now(), Recursive); }
  void unlock() { lock_.unlock(); }

  bool try_lock_for(WideDuration time)
    requires Timed
  {
    return kTries && lock_.lock(deadline_in(time), Recursive);
  }
  bool try_lock_until(const auto& moment)
    requires Timed
  {
    return kTries && lock_.lock(deadline_at(moment), Recursive);
  }

  void lock_shared()
    requires Shared
  {
    lock_.lock_shared(kNever);
  }
  bool try_lock_shared()
    requires Shared
  {
    return kTries && lock_.lock_shared(now());
  }
  void unlock_shared()
    requires Shared
  {
    lock_.unlock_shared();
  }

  bool try_lock_shared_for(WideDuration time)
    requires(Shared && Timed)
  {
    return kTries && lock_.lock_shared(deadline_in(time));
  }
  bool try_lock_shared_until(const auto& moment)
    requires(Shared && Timed)
  {
    return kTries && lock_.lock_shared(deadline_at(moment));
  }

 private:
  // Exists, and so is initialised at start-up, only in a program that calls a try_ function.
  static inline const bool kTries = Lock::expect_tries();

  Lock lock_;
};

using mutex = BasicMutex<false, false, false>;
using timed_mutex = BasicMutex<false, true, false>;
using recursive_mutex = BasicMutex<true, false, false>;
using recursive_timed_mutex = BasicMutex<true, true, false>;
using shared_mutex = BasicMutex<false, false, true>;
using shared_timed_mutex = BasicMutex<false, true, true>;

// These two exist only because renaming the type `mutex` also renames calls of `guard.mutex()`.
template <class Mutex>
struct unique_lock : real::UniqueLock<Mutex> {
  using Base = real::UniqueLock<Mutex>;
  using Base::Base;
  Mutex* mutex() const noexcept { return real::mutex_of<Base>(*this); }
};
template <class Mutex, class... Rest>
unique_lock(Mutex&, Rest...) -> unique_lock<Mutex>;
template <class Mutex>
unique_lock(unique_lock<Mutex>&&) -> unique_lock<Mutex>;

template <class Mutex>
struct shared_lock : real::SharedLock<Mutex> {
  using Base = real::SharedLock<Mutex>;
  using Base::Base;
  Mutex* mutex() const noexcept { return real::mutex_of<Base>(*this); }
};
template <class Mutex, class... Rest>
shared_lock(Mutex&, Rest...) -> shared_lock<Mutex>;
template <class Mutex>
shared_lock(shared_lock<Mutex>&&) -> shared_lock<Mutex>;

struct once_flag {
  mutex guard;
  bool done = false;
};

template <class Function, class... Arguments>
void call_once(once_flag& flag, Function&& function, Arguments&&... arguments) {
  const std::lock_guard<mutex> lock(flag.guard);
  if (flag.done) return;
  std::invoke(std::forward<Function>(function), std::forward<Arguments>(arguments)...);
  flag.done = true;
}

}  // namespace poolbook::sim::standard
