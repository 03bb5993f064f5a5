/// @file
/// Step 4: lend a lease, give up in time, and trust no object and no hook.
#pragma once

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <utility>
#include <vector>

namespace poolbook::step4 {

/// Lends at most `max_size` objects, to any number of threads, and always gets them back.
///
/// A caller first takes a *slot*, the right to one object, under the lock. It fills the slot
/// outside the lock, so a slow hook holds up nobody else.
///
/// Not promised: waiters are served in no set order, and an object can die just after its check.
/// The pool must outlive its leases.
template <class T>
class Pool {
 public:
  /// What the pool does to its objects. No hook runs under the lock.
  struct Lifecycle {
    std::function<std::unique_ptr<T>()> make;  ///< May throw or return null.
    std::function<bool(T&)> validate;          ///< Optional. False or a throw: unusable.
    std::function<void(T&)> reset;             ///< Optional. Wipes a borrower's state; may throw.
  };

  /// The pool at one moment.
  struct Stats {
    std::size_t idle;      ///< Objects ready to lend.
    std::size_t borrowed;  ///< Slots taken.
    std::size_t waiting;   ///< Callers asleep in acquire(). Often above zero: the cap is too small.
  };

  /// One loan. It owns the object until it gives it back, and is empty afterwards.
  /// @keeps{exclusive} An empty lease has nothing to give back, however often it is released.
  /// @keeps{owned} Only the pool makes leases, and each remembers its pool.
  class Lease {
   public:
    /// Takes over the loan, and leaves `other` empty.
    Lease(Lease&& other) noexcept = default;

    /// Gives back this loan, then takes over the other.
    Lease& operator=(Lease&& other) noexcept {
      if (this == &other) return *this;
      release();
      pool_ = other.pool_;
      object_ = std::move(other.object_);
      return *this;
    }

    /// Gives back.
    /// @keeps{conserved} A destructor runs on every way out of a scope, a throw included.
    ~Lease() { release(); }

    /// The object. The lease must not be empty.
    T& operator*() const { return *object_; }
    /// The object. The lease must not be empty.
    T* operator->() const { return object_.get(); }

    /// Gives back early. Does nothing if the lease is empty.
    void release() noexcept {
      if (object_) pool_->give_back(std::move(object_));
    }

   private:
    friend Pool;
    Lease(Pool* pool, std::unique_ptr<T> object) : pool_(pool), object_(std::move(object)) {}

    Pool* pool_;
    std::unique_ptr<T> object_;
  };

  /// Throws std::invalid_argument if `lifecycle.make` is empty or `max_size` is zero.
  Pool(Lifecycle lifecycle, std::size_t max_size)
      : lifecycle_(std::move(lifecycle)), max_size_(max_size) {
    if (!lifecycle_.make) throw std::invalid_argument("a pool needs a make function");
    if (max_size_ == 0) throw std::invalid_argument("a pool needs a cap of at least 1");
  }

  /// Lends an object. A `timeout` of zero or less tries once. Throws what `make` throws, or
  /// std::runtime_error when the time is up or `make` returns null.
  /// @keeps{reused} It makes an object only when no healthy one is idle.
  /// @keeps{clean} An object may die while idle, so it is checked on its way out.
  /// @keeps{conserved} A slot that cannot be filled is freed.
  Lease acquire(std::chrono::milliseconds timeout) {
    take_slot(timeout);
    try {
      while (std::unique_ptr<T> object = take_idle()) {
        if (healthy(*object)) return Lease(this, std::move(object));
      }
      std::unique_ptr<T> object = lifecycle_.make();
      if (!object) throw std::runtime_error("make returned no object");
      return Lease(this, std::move(object));
    } catch (...) {
      free_slot(nullptr);
      throw;
    }
  }

  /// Counts what is idle, borrowed and waiting.
  /// @keeps{safe} Reading needs the mutex as much as writing does.
  Stats stats() const {
    std::lock_guard lock(mutex_);
    return {idle_.size(), borrowed_, waiting_};
  }

 private:
  /// @keeps{bounded} Every object that is not idle sits in a slot, and slots stop at the cap.
  /// @keeps{prompt} The deadline is fixed once, so an empty wakeup cannot push it back.
  void take_slot(std::chrono::milliseconds timeout) {
    using std::chrono::milliseconds;
    // Clamped, because now() + milliseconds::max() overflows into the past.
    timeout = std::clamp<milliseconds>(timeout, milliseconds(0), std::chrono::years(100));
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    std::unique_lock lock(mutex_);
    ++waiting_;
    const bool room = available_.wait_until(lock, deadline, [&] { return borrowed_ < max_size_; });
    --waiting_;
    if (!room) throw std::runtime_error("timed out waiting for an object");
    ++borrowed_;
  }

  std::unique_ptr<T> take_idle() {
    std::lock_guard lock(mutex_);
    if (idle_.empty()) return nullptr;
    std::unique_ptr<T> object = std::move(idle_.back());
    idle_.pop_back();
    return object;
  }

  bool healthy(T& object) const noexcept {
    try {
      return !lifecycle_.validate || lifecycle_.validate(object);
    } catch (...) {
      return false;
    }
  }

  /// @keeps{clean} Only an object that was reset, and is healthy after that, goes back to idle.
  /// @keeps{bounded} A broken object is destroyed before its slot is freed.
  void give_back(std::unique_ptr<T> object) noexcept {
    try {
      if (lifecycle_.reset) lifecycle_.reset(*object);
      if (!healthy(*object)) object = nullptr;
    } catch (...) {
      object = nullptr;
    }
    free_slot(std::move(object));
  }

  /// @keeps{prompt} Every freed slot wakes one waiter, whether or not an object comes with it.
  void free_slot(std::unique_ptr<T> object) noexcept {
    std::lock_guard lock(mutex_);
    if (object) idle_.push_back(std::move(object));
    --borrowed_;
    available_.notify_one();
  }

  const Lifecycle lifecycle_;
  const std::size_t max_size_;

  mutable std::mutex mutex_;  // guards everything below
  std::condition_variable available_;
  std::size_t borrowed_ = 0;
  std::size_t waiting_ = 0;
  std::vector<std::unique_ptr<T>> idle_;
};

}  // namespace poolbook::step4
