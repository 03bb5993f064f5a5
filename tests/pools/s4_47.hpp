#pragma once
#include <chrono>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <utility>
#include <vector>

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
    Pool* parent = nullptr;
    T* held = nullptr;

   public:
    Lease() = default;
    Lease(Pool* from, std::unique_ptr<T> what) : parent(from), held(what.release()) {}
    Lease(Lease&& rhs) noexcept : parent(rhs.parent), held(std::exchange(rhs.held, nullptr)) {}
    Lease& operator=(Lease&& rhs) noexcept {
      Lease old(std::move(rhs));
      std::swap(parent, old.parent);
      std::swap(held, old.held);
      return *this;
    }
    ~Lease() { release(); }
    void release() {
      if (held != nullptr) parent->restore(std::unique_ptr<T>(std::exchange(held, nullptr)));
    }
    T* operator->() const { return held; }
    T& operator*() const { return *held; }
  };

  Pool(Lifecycle lifecycle, std::size_t max_size) : cfg{std::move(lifecycle)}, limit{max_size} {}

  Lease acquire(std::chrono::milliseconds timeout) {
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    std::unique_lock lock{mtx};
    for (;;) {
      if (!cache.empty()) {
        std::unique_ptr<T> top = std::move(cache.back());
        cache.pop_back();
        lock.unlock();
        bool fine = false;
        try {
          fine = cfg.validate(*top);
        } catch (...) {
        }
        if (fine) return Lease{this, std::move(top)};
        scrap(std::move(top));
        lock.lock();
      } else if (count < limit) {
        ++count;
        lock.unlock();
        std::unique_ptr<T> made;
        try {
          made = cfg.make();
          if (made == nullptr) throw std::runtime_error{"no object"};
        } catch (...) {
          lock.lock();
          --count;
          throw;
        }
        return Lease{this, std::move(made)};
      } else {
        if (std::chrono::steady_clock::now() >= deadline) throw std::runtime_error{"timed out"};
        ++blocked;
        signal.wait_until(lock, deadline);
        --blocked;
      }
    }
  }

  Stats stats() const {
    std::scoped_lock lock{mtx};
    return {cache.size(), count - cache.size(), blocked};
  }

 private:
  void scrap(std::unique_ptr<T> victim) {
    victim.reset();
    std::scoped_lock lock{mtx};
    --count;
    signal.notify_all();
  }

  void restore(std::unique_ptr<T> used) {
    try {
      cfg.reset(*used);
    } catch (...) {
      scrap(std::move(used));
      return;
    }
    std::scoped_lock lock{mtx};
    cache.push_back(std::move(used));
    signal.notify_all();
  }

  Lifecycle cfg;
  const std::size_t limit;
  std::size_t count{0}, blocked{0};
  mutable std::mutex mtx;
  std::condition_variable signal;
  std::vector<std::unique_ptr<T>> cache;
};
