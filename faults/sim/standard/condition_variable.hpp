/// @file
/// The simulated `<condition_variable>`.
#pragma once

#include <condition_variable>

#include "sim/condition.hpp"
#include "sim/standard/chrono.hpp"
#include "sim/standard/mutex.hpp"

namespace poolbook::sim::standard {

// `Only` is the one kind of lock that it takes, or void for any.
template <class Only>
class BasicConditionVariable {
  template <class Guard>
  static constexpr bool kTakes = std::is_void_v<Only> || std::is_base_of_v<Only, Guard>;

 public:
  void notify_one() noexcept { condition_.notify_one(); }
  void notify_all() noexcept { condition_.notify_all(); }

  void wait(auto& guard) { sleep(guard, kNever); }
  void wait(auto& guard, auto ready) { sleep(guard, kNever, ready); }

  std::cv_status wait_for(auto& guard, WideDuration time) {
    return sleep(guard, deadline_in(time));
  }
  bool wait_for(auto& guard, WideDuration time, auto ready) {
    return sleep(guard, deadline_in(time), ready);
  }

  std::cv_status wait_until(auto& guard, const auto& moment) {
    sleep(guard, deadline_at(moment));
    // The real one reads `moment` again, and another thread may have changed it meanwhile.
    const Duration deadline = deadline_at(moment);
    return now() < deadline ? std::cv_status::no_timeout : std::cv_status::timeout;
  }
  bool wait_until(auto& guard, const auto& moment, auto ready) {
    while (!ready()) {
      if (wait_until(guard, moment) == std::cv_status::timeout) return static_cast<bool>(ready());
    }
    return true;
  }

 private:
  template <class Guard>
  std::cv_status sleep(Guard& guard, Duration deadline) {
    static_assert(kTakes<Guard>, "std::condition_variable needs a std::unique_lock<std::mutex>");
    point_unless_just_locked("wait");
    Condition::Sleeper sleeper(condition_);
    guard.unlock();
    sleeper.sleep(deadline, true);
    guard.lock();
    // As in the real one, the clock decides, even if a notify came too.
    return now() < deadline ? std::cv_status::no_timeout : std::cv_status::timeout;
  }

  bool sleep(auto& guard, Duration deadline, auto& ready) {
    while (!ready()) {
      if (sleep(guard, deadline) == std::cv_status::timeout) return static_cast<bool>(ready());
    }
    return true;
  }

  Condition condition_;
};

using condition_variable = BasicConditionVariable<unique_lock<mutex>>;
using condition_variable_any = BasicConditionVariable<void>;

}  // namespace poolbook::sim::standard
