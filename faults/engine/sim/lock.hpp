/// @file
/// The state behind every simulated mutex.
#pragma once

#include "sim/engine.hpp"

namespace poolbook::sim {

/// A lock with one owner or any number of readers. Waiters get it in any order.
class Lock {
 public:
  constexpr Lock() = default;
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock();

  /// Takes it alone, unless `deadline` comes first. If `recursive`, the owner may take it again.
  bool lock(Duration deadline, bool recursive);
  /// Undoes one lock().
  void unlock();
  /// Takes it as a reader, unless `deadline` comes first.
  bool lock_shared(Duration deadline);
  /// Undoes one lock_shared().
  void unlock_shared();

  /// Says that the program tries locks. Only then can a thread see that a lock is taken without
  /// blocking, so only then is it worth switching threads just before an unlock.
  static bool expect_tries();

 private:
  bool take(const std::function<bool()>& free, Duration deadline);

  ThreadId owner_ = kNobody;
  int depth_ = 0;
  int readers_ = 0;
  WaitList waiting_;
};

}  // namespace poolbook::sim
