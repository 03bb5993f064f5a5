/// @file
/// The thread that runs upkeep in the background.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>

#include "../clock.hpp"

namespace poolbook::detail {

/// Calls `round` at once, then again after each pause that it returns, until it is destroyed.
class UpkeepThread {
 public:
  explicit UpkeepThread(std::function<Duration()> round)
      : round_(std::move(round)), thread_([this] { run(); }) {}

  /// Cuts a pause short, but waits for a round that has begun.
  ~UpkeepThread() {
    {
      std::lock_guard lock(mutex_);
      stopping_ = true;
    }
    stop_.notify_one();
    thread_.join();
  }

 private:
  void run() {
    while (sleep_unless_stopped(round_())) {
    }
  }

  bool sleep_unless_stopped(Duration pause) {
    std::unique_lock lock(mutex_);
    return !stop_.wait_for(lock, pause, [&] { return stopping_; });
  }

  const std::function<Duration()> round_;

  std::mutex mutex_;  // guards stopping_
  std::condition_variable stop_;
  bool stopping_ = false;

  std::thread thread_;  // last, so that it starts after everything that it uses
};

}  // namespace poolbook::detail
