/// @file
/// A mutex for thousands of waiters. Include it where sim/substitute.hpp would stand.
///
/// The simulator's own mutex readies every waiter on each unlock, so that a search can try each of
/// them. A lab searches nothing, and that herd would be most of the cost of a large rush.
#pragma once

#include <utility>

#include "sim/substitute.hpp"

namespace poolbook::lab {

/// A simulated mutex that wakes only its longest waiter.
class QueuedMutex {
 public:
  /// As the standard one.
  void lock() {
    while (!try_lock()) sim::Condition::Sleeper(queue_).sleep(sim::kNever, false);
  }
  /// As the standard one.
  bool try_lock() { return !std::exchange(held_, true); }
  /// As the standard one.
  void unlock() {
    held_ = false;
    queue_.notify_one();
  }

 private:
  bool held_ = false;
  sim::Condition queue_;
};

}  // namespace poolbook::lab

/// @cond
// From here on, this is what std::mutex means.
#undef mutex
#define mutex poolbook_queued_mutex
namespace poolbook::sim::standard {
using mutex = lab::QueuedMutex;
}
/// @endcond
