/// @file
/// The state behind every simulated mutex.
#pragma once

#include <vector>

#include "sim/engine.hpp"
#include "sim/races.hpp"

namespace poolbook::sim {

/// A lock with one owner or any number of readers. Waiters get it in any order.
class Lock {
 public:
  /// Takes it, alone or as a reader, unless `deadline` comes first. A holder takes it once more.
  bool lock(Duration deadline, bool shared = false);
  /// Undoes one lock().
  void unlock();

  /// Whether the running thread is its owner.
  bool owned() const { return owner_ == self(); }
  /// Whether the running thread is its owner, or one of its readers.
  bool held() const;
  /// Whether anybody holds it.
  bool taken() const { return depth_ > 0 || !readers_.empty(); }

  const void* address = nullptr;  ///< Of the mutex that it stands for.

 private:
  Shared shared_;
  Clock readers_done_;
  ThreadId owner_ = kNobody;
  int depth_ = 0;
  std::vector<ThreadId> readers_;
  WaitList waiting_;
};

}  // namespace poolbook::sim
