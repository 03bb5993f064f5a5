#pragma once
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <utility>

template <typename T>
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
    Pool* _pool = nullptr;
    T* _object = nullptr;

   public:
    Lease() = default;
    Lease(Pool* from, std::unique_ptr<T> what) : _pool(from), _object(what.release()) {}
    Lease(Lease&& rhs) noexcept : _pool(rhs._pool), _object(std::exchange(rhs._object, nullptr)) {}
    Lease& operator=(Lease&& rhs) noexcept {
      Lease old(std::move(rhs));
      std::swap(_pool, old._pool);
      std::swap(_object, old._object);
      return *this;
    }
    ~Lease() { release(); }
    void release() {
      if (_object != nullptr)
        _pool->returnObject(std::unique_ptr<T>(std::exchange(_object, nullptr)));
    }
    T* operator->() const { return _object; }
    T& operator*() const { return *_object; }
  };

  Pool(Lifecycle lifecycle, std::size_t max_size)
      : _lifecycle(std::move(lifecycle)), _maxSize(max_size) {}

  Lease acquire(std::chrono::milliseconds timeout) {
    acquirePermit(timeout);
    while (auto candidate = pollIdle()) {
      if (validateObject(*candidate)) return Lease(this, std::move(candidate));
    }
    try {
      auto fresh = _lifecycle.make();
      if (!fresh) throw std::runtime_error("could not create an object");
      return Lease(this, std::move(fresh));
    } catch (...) {
      releasePermit(nullptr);
      throw;
    }
  }

  Stats stats() const {
    std::lock_guard<std::mutex> guard(_mutex);
    return Stats{_idleObjects.size(), _numActive, _numWaiters};
  }

 private:
  void acquirePermit(std::chrono::milliseconds timeout) {
    std::unique_lock<std::mutex> guard(_mutex);
    _numWaiters++;
    bool ok = _notFull.wait_for(guard, timeout, [this] { return _numActive < _maxSize; });
    _numWaiters--;
    if (!ok) throw std::runtime_error("pool exhausted");
    _numActive++;
  }

  void releasePermit(std::unique_ptr<T> item) {
    std::lock_guard<std::mutex> guard(_mutex);
    if (item) _idleObjects.push_back(std::move(item));
    _numActive--;
    _notFull.notify_one();
  }

  std::unique_ptr<T> pollIdle() {
    std::lock_guard<std::mutex> guard(_mutex);
    if (_idleObjects.empty()) return nullptr;
    auto item = std::move(_idleObjects.front());
    _idleObjects.pop_front();
    return item;
  }

  bool validateObject(T& item) {
    try {
      return _lifecycle.validate(item);
    } catch (...) {
      return false;
    }
  }

  void returnObject(std::unique_ptr<T> item) noexcept {
    try {
      _lifecycle.reset(*item);
    } catch (...) {
      std::fputs("warning: reset failed\n", stderr);
    }
    releasePermit(std::move(item));
  }

  Lifecycle _lifecycle;
  std::size_t _maxSize;
  std::size_t _numActive = 0;
  std::size_t _numWaiters = 0;
  std::deque<std::unique_ptr<T>> _idleObjects;
  mutable std::mutex _mutex;
  std::condition_variable _notFull;
};
