/// @file
/// Makes a wakeup take time, as a real one does. Include it where sim/substitute.hpp would stand.
///
/// In the simulator a notified thread runs at once, so no newcomer could ever barge in ahead of it.
#pragma once

#include "lab/model/crowd.hpp"
#include "lab/model/queued_mutex.hpp"

namespace poolbook::lab {

/// A simulated condition variable whose sleepers need wakeup_time() before they can lock again.
class SlowCondition {
 public:
  void notify_one() noexcept { condition_.notify_one(); }  ///< As the standard one.
  void notify_all() noexcept { condition_.notify_all(); }  ///< As the standard one.

  /// As the standard one.
  void wait(std::unique_lock<std::mutex>& lock, auto... ready) {
    Drowsy drowsy{lock};
    condition_.wait(drowsy, ready...);
  }
  /// As the standard one.
  auto wait_for(std::unique_lock<std::mutex>& lock, auto time, auto... ready) {
    return wait_until(lock, std::chrono::steady_clock::now() + time, ready...);
  }
  /// As the standard one.
  auto wait_until(std::unique_lock<std::mutex>& lock, auto deadline, auto... ready) {
    Drowsy drowsy{lock};
    return condition_.wait_until(drowsy, deadline, ready...);
  }

 private:
  struct Drowsy {
    std::unique_lock<std::mutex>& guard;

    void unlock() { guard.unlock(); }
    void lock() {
      sim::sleep_for(wakeup_time());
      guard.lock();
    }
  };

  std::condition_variable_any condition_;
};

}  // namespace poolbook::lab

/// @cond
// From here on, this is what std::condition_variable means.
#undef condition_variable
#define condition_variable poolbook_slow_condition
namespace poolbook::sim::standard {
using condition_variable = lab::SlowCondition;
}
/// @endcond
