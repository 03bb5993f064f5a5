// Exercise 4: lend a lease, give up in time, and trust no object and no hook.
//
// It has four parts. Do them in order; the TODOs say which part they belong to.
//   Part 1: the lease
//   Part 2: the timeout
//   Part 3: health and reset
//   Part 4: failing and slow hooks
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <unordered_set>
#include <utility>
#include <vector>

namespace poolbook::step4 {

// Step 3's pool, with its pointer wrapped in a lease. Anything private is yours to change.
template <class T>
class Pool {
 public:
  struct Lifecycle {
    std::function<std::unique_ptr<T>()> make;  // may throw or return null
    std::function<bool(T&)> validate;          // false or a throw: the object is unusable
    std::function<void(T&)> reset;             // wipes a borrower's state; may throw
  };

  struct Stats {
    std::size_t idle;      // objects ready to lend
    std::size_t borrowed;  // objects out on loan
    std::size_t waiting;   // callers asleep in acquire()
  };

  // TODO (part 1): Every loan must end exactly once. A lease that has been released or moved from
  // is empty, and nothing that is done to it touches the pool. Assigning over a lease ends its
  // loan, whichever pool that came from.
  class Lease {
   public:
    Lease(Lease&& other) noexcept = default;
    Lease& operator=(Lease&& other) noexcept = default;
    ~Lease() { release(); }

    T& operator*() const { return *object_; }
    T* operator->() const { return object_; }

    void release() noexcept { pool_->give_back(object_); }

   private:
    friend Pool;
    Lease(Pool* pool, T* object) : pool_(pool), object_(object) {}

    Pool* pool_;
    T* object_;
  };

  Pool(Lifecycle lifecycle, std::size_t max_size)
      : lifecycle_(std::move(lifecycle)), max_size_(max_size) {
    if (!lifecycle_.make) throw std::invalid_argument("a pool needs a make function");
    if (max_size_ == 0) throw std::invalid_argument("a pool needs a cap of at least 1");
  }

  // TODO (part 2): Throw once the timeout has passed: not sooner, and not later. A timeout of zero
  // tries once.
  //
  // TODO (part 3): Objects die, even while they are idle. Never lend one that fails validate:
  // destroy it, and go on to another.
  Lease acquire(std::chrono::milliseconds /*timeout*/) {
    std::unique_lock lock(mutex_);
    ++waiting_;
    while (idle_.empty() && total_ == max_size_) available_.wait(lock);
    --waiting_;
    if (idle_.empty()) add_object_locked();
    T* object = idle_.back();
    idle_.pop_back();
    borrowed_.insert(object);
    return Lease(this, object);
  }

  Stats stats() const {
    std::lock_guard lock(mutex_);
    return {idle_.size(), borrowed_.size(), waiting_};
  }

 private:
  // TODO (part 3): No borrower may see another's state. An object whose reset fails is unusable.
  // Giving back never throws, and an object that is destroyed must not shrink the pool for good.
  void give_back(T* object) noexcept {
    std::lock_guard lock(mutex_);
    if (borrowed_.erase(object) == 0) return;
    idle_.push_back(object);
    available_.notify_one();
  }

  // TODO (part 4): When make fails, acquire() throws, and the pool can still lend its full cap.
  //
  // TODO (part 4): make, validate, reset and T's destructor may each take seconds. A caller that
  // needs some other object must not have to wait for them.
  void add_object_locked() {
    ++total_;
    all_.push_back(lifecycle_.make());
    idle_.push_back(all_.back().get());
  }

  const Lifecycle lifecycle_;
  const std::size_t max_size_;

  mutable std::mutex mutex_;  // guards everything below
  std::condition_variable available_;
  std::size_t total_ = 0;
  std::size_t waiting_ = 0;
  std::vector<std::unique_ptr<T>> all_;
  std::vector<T*> idle_;
  std::unordered_set<T*> borrowed_;
};

}  // namespace poolbook::step4
