// Correct as it is. The tests put mistakes in it.
#pragma once
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>
template <class T>
class Pool {
 public:
  Pool(std::function<std::unique_ptr<T>()> make, std::size_t cap) : make_(make), cap_(cap) {}
  ~Pool() {
    for (auto& slot : slots_) delete slot.object;
  }
  T* acquire() {
    for (std::unique_lock lock(mutex_);; freed_.wait(lock)) {
      for (auto& slot : slots_) {
        if (!slot.busy) {
          slot.busy = true;
          return slot.object;
        }
      }
      if (slots_.size() < cap_) return slots_.emplace_back(Slot{make_().release(), true}).object;
    }
  }
  void release(T* object) {
    std::lock_guard lock(mutex_);
    for (auto& lent : slots_) {
      if (lent.object == object) lent.busy = false;
    }
    freed_.notify_one();
  }

 private:
  struct Slot {
    T* object;
    bool busy;
  };
  std::function<std::unique_ptr<T>()> make_;
  std::size_t cap_;
  std::mutex mutex_;
  std::condition_variable freed_;
  std::vector<Slot> slots_;
};
