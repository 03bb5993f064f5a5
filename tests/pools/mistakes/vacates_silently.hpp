#pragma once
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <utility>
#include <vector>

template <class T>
class Pool {
 public:
  struct Lifecycle {
    std::function<std::unique_ptr<T>()> make;
    std::function<bool(T&)> validate;
    std::function<void(T&)> reset;
  };
  struct Stats {
    std::size_t idle, borrowed, waiting;
  };

  class Lease {
   public:
    Lease(Pool* pool, T* object) : pool_(pool), object_(object) {}
    Lease(Lease&& other) noexcept : pool_(other.pool_), object_(other.object_) {
      other.pool_ = nullptr;
    }
    Lease& operator=(Lease&& other) noexcept {
      if (this != &other) {
        release();
        pool_ = std::exchange(other.pool_, nullptr);
        object_ = other.object_;
      }
      return *this;
    }
    ~Lease() { release(); }
    T& operator*() const { return *object_; }
    T* operator->() const { return object_; }
    void release() {
      if (pool_) std::exchange(pool_, nullptr)->giveBack(object_);
    }

   private:
    Pool* pool_;
    T* object_;
  };

  Pool(Lifecycle lifecycle, std::size_t max_size)
      : hooks_(std::move(lifecycle)), slots_(max_size) {}

  Lease acquire(std::chrono::milliseconds timeout) {
    std::unique_lock<std::mutex> lock(mutex_);
    ++waiting_;
    bool got = cv_.wait_for(lock, timeout, [this] { return count(State::Busy) < slots_.size(); });
    --waiting_;
    if (!got) throw std::runtime_error("pool exhausted");

    while (Slot* slot = first(State::Idle)) {
      slot->state = State::Busy;
      std::unique_ptr<T> object = std::move(slot->object);
      lock.unlock();
      if (healthy(*object)) return lend(*slot, std::move(object));
      object.reset();
      lock.lock();
      slot->state = State::Vacant;
    }

    Slot* slot = first(State::Vacant);
    slot->state = State::Busy;
    lock.unlock();
    std::unique_ptr<T> fresh;
    try {
      fresh = hooks_.make();
      if (!fresh) throw std::runtime_error("make returned null");
    } catch (...) {
      lock.lock();
      slot->state = State::Vacant;
      throw;
    }
    return lend(*slot, std::move(fresh));
  }

  Stats stats() const {
    std::lock_guard<std::mutex> lock(mutex_);
    return {count(State::Idle), count(State::Busy), waiting_};
  }

 private:
  enum class State { Vacant, Idle, Busy };
  struct Slot {
    State state = State::Vacant;
    std::unique_ptr<T> object;
    T* loan = nullptr;
  };

  Lease lend(Slot& slot, std::unique_ptr<T> object) {
    std::lock_guard<std::mutex> lock(mutex_);
    slot.loan = object.release();
    return Lease(this, slot.loan);
  }

  void giveBack(T* raw) {
    Slot* slot = nullptr;
    {
      std::lock_guard<std::mutex> lock(mutex_);
      for (Slot& s : slots_)
        if (s.loan == raw) slot = &s;
      slot->loan = nullptr;
    }
    std::unique_ptr<T> object(raw);
    if (!wipe(*object)) object.reset();
    std::lock_guard<std::mutex> lock(mutex_);
    slot->state = object ? State::Idle : State::Vacant;
    slot->object = std::move(object);
    cv_.notify_all();
  }

  bool healthy(T& object) {
    try {
      return hooks_.validate(object);
    } catch (...) {
      return false;
    }
  }

  bool wipe(T& object) {
    try {
      hooks_.reset(object);
      return true;
    } catch (...) {
      return false;
    }
  }

  Slot* first(State state) {
    for (Slot& s : slots_)
      if (s.state == state) return &s;
    return nullptr;
  }

  std::size_t count(State state) const {
    std::size_t n = 0;
    for (const Slot& s : slots_) n += s.state == state;
    return n;
  }

  Lifecycle hooks_;
  std::vector<Slot> slots_;
  std::size_t waiting_ = 0;
  mutable std::mutex mutex_;
  std::condition_variable cv_;
};
