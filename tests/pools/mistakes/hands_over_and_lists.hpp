#pragma once
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

template <class T>
class Pool {
  struct Waiter {
    std::condition_variable wake;
    T* gift = nullptr;
  };

 public:
  Pool(std::function<std::unique_ptr<T>()> make, std::size_t max_size)
      : make_(std::move(make)), max_(max_size) {}

  T* acquire() {
    std::unique_lock<std::mutex> lock(mutex_);
    if (!spare_.empty()) {
      T* object = spare_.front();
      spare_.pop_front();
      return object;
    }
    if (all_.size() < max_) {
      all_.push_back(make_());
      return all_.back().get();
    }
    Waiter me;
    line_.push_back(&me);
    me.wake.wait(lock, [&] { return me.gift != nullptr; });
    return me.gift;
  }

  void release(T* object) {
    std::lock_guard<std::mutex> lock(mutex_);
    if (!line_.empty()) {
      Waiter* first = line_.front();
      line_.pop_front();
      first->gift = object;
      first->wake.notify_one();
    }
    spare_.push_back(object);
  }

 private:
  std::function<std::unique_ptr<T>()> make_;
  std::size_t max_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<T>> all_;
  std::deque<T*> spare_;
  std::deque<Waiter*> line_;
};
