// Exercise 3: survive a release that should not have happened.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <utility>
#include <vector>

namespace poolbook::step3 {

// Step 2's pool. It believes every release.
template <class T>
class Pool {
 public:
  Pool(std::function<std::unique_ptr<T>()> make, std::size_t max_size)
      : make_(std::move(make)), max_size_(max_size) {
    if (!make_) throw std::invalid_argument("a pool needs a make function");
    if (max_size_ == 0) throw std::invalid_argument("a pool needs a cap of at least 1");
  }

  T* acquire() {
    std::unique_lock lock(mutex_);
    while (idle_.empty() && total_ == max_size_) available_.wait(lock);
    if (idle_.empty()) add_object_locked();
    T* object = idle_.back();
    idle_.pop_back();
    return object;
  }

  // TODO: Callers make mistakes. They release an object twice, or another pool's object, or null.
  // Such a call must leave the pool as it was. It may be ignored, or answered with an exception.
  void release(T* object) {
    std::lock_guard lock(mutex_);
    idle_.push_back(object);
    available_.notify_one();
  }

 private:
  void add_object_locked() {
    ++total_;
    all_.push_back(make_());
    idle_.push_back(all_.back().get());
  }

  const std::function<std::unique_ptr<T>()> make_;
  const std::size_t max_size_;

  std::mutex mutex_;  // guards everything below
  std::condition_variable available_;
  std::size_t total_ = 0;
  std::vector<std::unique_ptr<T>> all_;
  std::vector<T*> idle_;
};

}  // namespace poolbook::step3
