/// @file
/// Example: a fixed set of threads behind a bounded priority queue.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <future>
#include <map>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <thread>
#include <utility>
#include <vector>

namespace poolbook::examples {

/// Runs tasks, the highest priority first and equal ones in order. Its destructor finishes them
/// all.
class PriorityWorkers {
 public:
  /// At most `capacity` tasks wait. Throws std::invalid_argument if either number is zero.
  PriorityWorkers(std::size_t threads, std::size_t capacity) : capacity_(capacity) {
    if (threads == 0 || capacity == 0) throw std::invalid_argument("need a thread and a place");
    for (std::size_t i = 0; i < threads; ++i) {
      workers_.emplace_back([this](const std::stop_token& stop) { work(stop); });
    }
  }

  /// Queues `task`, or returns nothing if the queue stays full for `timeout`. The future reports
  /// the task's end, and rethrows what it threw.
  std::optional<std::future<void>> submit(int priority, std::function<void()> task,
                                          std::chrono::milliseconds timeout) {
    std::unique_lock lock(mutex_);
    if (!has_room_.wait_for(lock, timeout, [&] { return queue_.size() < capacity_; })) {
      return std::nullopt;
    }
    const auto queued = queue_.emplace(priority, std::move(task));
    has_task_.notify_one();
    return queued->second.get_future();
  }

 private:
  void work(const std::stop_token& stop) {
    for (;;) {
      std::unique_lock lock(mutex_);
      if (!has_task_.wait(lock, stop, [&] { return !queue_.empty(); })) return;
      auto next = queue_.extract(queue_.begin());
      has_room_.notify_one();
      lock.unlock();  // a task is a slow hook
      next.mapped()();
    }
  }

  const std::size_t capacity_;

  std::mutex mutex_;  // guards the queue
  std::condition_variable has_room_;
  std::condition_variable_any has_task_;
  std::multimap<int, std::packaged_task<void()>, std::greater<>> queue_;

  std::vector<std::jthread> workers_;  // last, so that they stop before the rest is destroyed
};

}  // namespace poolbook::examples
