/// @file
/// Step 2: cap the total, and wait when every object is out.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <utility>
#include <vector>

namespace poolbook::step2 {

/// Lends at most `max_size` objects, to any number of threads.
///
/// Still wrong: it believes every release (step 3), and relies on borrowers to give back, clean and
/// alive, what they took (step 4). It waits for ever, runs `make` under the lock, and loses a slot
/// when `make` throws (step 4).
template <class T>
class Pool {
 public:
  /// Throws std::invalid_argument if `make` is empty or `max_size` is zero.
  Pool(std::function<std::unique_ptr<T>()> make, std::size_t max_size)
      : make_(std::move(make)), max_size_(max_size) {
    if (!make_) throw std::invalid_argument("a pool needs a make function");
    if (max_size_ == 0) throw std::invalid_argument("a pool needs a cap of at least 1");
  }

  /// Lends an object, waiting as long as it takes. Throws what `make` throws.
  /// @keeps{reused} It makes an object only when none is idle.
  /// @keeps{exclusive} A lent object is off the idle list, so the next caller cannot find it.
  /// @keeps{bounded} A wakeup proves nothing, so the loop looks again before anything is made.
  /// @keeps{safe} The lists and the count are touched only under the mutex.
  T* acquire() {
    std::unique_lock lock(mutex_);
    while (idle_.empty() && total_ == max_size_) available_.wait(lock);
    if (idle_.empty()) add_object_locked();
    T* object = idle_.back();
    idle_.pop_back();
    return object;
  }

  /// Takes back an object that acquire() lent. Anything else corrupts the pool.
  /// @keeps{prompt} Every return wakes one waiter.
  void release(T* object) {
    std::lock_guard lock(mutex_);
    idle_.push_back(object);
    available_.notify_one();
  }

 private:
  /// @keeps{conserved} `all_` owns every object, so each is destroyed once, with the pool.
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

}  // namespace poolbook::step2
