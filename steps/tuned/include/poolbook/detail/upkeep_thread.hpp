/// @file
/// The thread that runs upkeep in the background.
#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

#include "../clock.hpp"

namespace poolbook::detail {

/// Calls `round` at once, then again after each pause that it returns, until it is destroyed.
class UpkeepThread {
 public:
  explicit UpkeepThread(std::function<Duration()> round)
      : thread_([alarm = alarm_, round = std::move(round)] {
          while (alarm->sleep_unless_stopped(round())) {
          }
        }) {}

  /// Cuts a pause short, but waits for a round that has begun. If that round is the caller, as when
  /// `on_leak` destroys the pool, the thread ends by itself afterwards.
  ~UpkeepThread() {
    alarm_->stop();
    if (thread_.get_id() == std::this_thread::get_id()) {
      thread_.detach();
    } else {
      thread_.join();
    }
  }

 private:
  class Alarm {
   public:
    void stop() {
      std::lock_guard lock(mutex_);
      stopped_ = true;
      ring_.notify_one();
    }

    bool sleep_unless_stopped(Duration pause) {
      std::unique_lock lock(mutex_);
      return !ring_.wait_for(lock, pause, [&] { return stopped_; });
    }

   private:
    std::mutex mutex_;  // guards stopped_
    std::condition_variable ring_;
    bool stopped_ = false;
  };

  const std::shared_ptr<Alarm> alarm_ = std::make_shared<Alarm>();  // the thread may outlive us
  std::thread thread_;
};

}  // namespace poolbook::detail
