#include <condition_variable>
#include <deque>
#include <mutex>

class BoundedQueue {
 public:
  explicit BoundedQueue(std::size_t capacity) : capacity_(capacity) {}

  void push(int task) {
    std::unique_lock lock(mutex_);
    while (tasks_.size() >= capacity_) has_room_.wait(lock);
    tasks_.push_back(task);
    has_task_.notify_one();
  }

  int pop() {
    std::unique_lock lock(mutex_);
    while (tasks_.empty()) has_task_.wait(lock);
    const int task = tasks_.front();
    tasks_.pop_front();
    has_room_.notify_one();
    return task;
  }

 private:
  const std::size_t capacity_;
  std::mutex mutex_;  // guards all that follows
  std::condition_variable has_room_;
  std::condition_variable has_task_;
  std::deque<int> tasks_;
};
