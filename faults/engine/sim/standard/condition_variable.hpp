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
  void wait(auto& guard, auto ready) {
    until(ready, [&] { return sleep(guard, kNever); });
  }

  std::cv_status wait_for(auto& guard, WideDuration time) {
    return sleep(guard, deadline_in(time));
  }
  bool wait_for(auto& guard, WideDuration time, auto ready) {
    return until(ready, [&, deadline = deadline_in(time)] { return sleep(guard, deadline); });
  }

  std::cv_status wait_until(auto& guard, const auto& moment) {
    sleep(guard, deadline_at(moment));
    // The real one reads `moment` again, and another thread may have changed it meanwhile.
    return status_at(deadline_at(moment));
  }
  bool wait_until(auto& guard, const auto& moment, auto ready) {
    return until(ready, [&] { return wait_until(guard, moment); });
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
    return status_at(deadline);
  }

  // As in the real one, the clock decides, even if a notify came too.
  static std::cv_status status_at(Duration deadline) {
    return now() < deadline ? std::cv_status::no_timeout : std::cv_status::timeout;
  }

  static bool until(auto& ready, const auto& wait_once) {
    while (!ready()) {
      if (wait_once() == std::cv_status::timeout) return static_cast<bool>(ready());
    }
    return true;
  }

  Condition condition_;
};

using condition_variable = BasicConditionVariable<unique_lock<mutex>>;
using condition_variable_any = BasicConditionVariable<void>;

}  // namespace poolbook::sim::standard
