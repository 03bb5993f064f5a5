#pragma once
#include <chrono>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <utility>
#include <vector>

namespace poolbook::step4 {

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
    Pool* pool_ = nullptr;
    T* value_ = nullptr;

   public:
    Lease() = default;
    Lease(Pool* from, std::unique_ptr<T> what) : pool_(from), value_(what.release()) {}
    Lease(Lease&& rhs) noexcept : pool_(rhs.pool_), value_(std::exchange(rhs.value_, nullptr)) {}
    Lease& operator=(Lease&& rhs) noexcept {
      Lease old(std::move(rhs));
      std::swap(pool_, old.pool_);
      std::swap(value_, old.value_);
      return *this;
    }
    ~Lease() { release(); }
    void release() {
      if (value_ != nullptr) pool_->Return(std::unique_ptr<T>(std::exchange(value_, nullptr)));
    }
    T* operator->() const { return value_; }
    T& operator*() const { return *value_; }
  };

  Pool(Lifecycle lifecycle, std::size_t max_size)
      : lifecycle_{std::move(lifecycle)}, max_size_{max_size} {}

  Lease acquire(std::chrono::milliseconds timeout) {
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    std::unique_lock lock{mutex_};
    for (;;) {
      if (!free_list_.empty()) {
        std::unique_ptr<T> top = std::move(free_list_.back());
        free_list_.pop_back();
        lock.unlock();
        bool fine = false;
        try {
          fine = lifecycle_.validate(*top);
        } catch (...) {
        }
        if (fine) return Lease{this, std::move(top)};
        Discard(std::move(top));
        lock.lock();
      } else if (size_ < max_size_) {
        ++size_;
        lock.unlock();
        std::unique_ptr<T> made;
        try {
          made = lifecycle_.make();
          if (made == nullptr) throw std::runtime_error{"no object"};
        } catch (...) {
          Discard(nullptr);
          throw;
        }
        return Lease{this, std::move(made)};
      } else {
        if (std::chrono::steady_clock::now() >= deadline) throw std::runtime_error{"timed out"};
        ++num_waiting_;
        cond_.wait_until(lock, deadline);
        --num_waiting_;
      }
    }
  }

  Stats stats() const {
    std::scoped_lock lock{mutex_};
    return {free_list_.size(), size_ - free_list_.size(), num_waiting_};
  }

 private:
  void Discard(std::unique_ptr<T> victim) {
    {
      std::scoped_lock lock{mutex_};
      --size_;
    }
    cond_.notify_all();
    victim.reset();  // closing can be slow: do it unlocked
  }

  void Return(std::unique_ptr<T> used) {
    try {
      lifecycle_.reset(*used);
    } catch (...) {
      Discard(std::move(used));
      return;
    }
    std::scoped_lock lock{mutex_};
    free_list_.push_back(std::move(used));
    cond_.notify_all();
  }

  Lifecycle lifecycle_;
  const std::size_t max_size_;
  std::size_t size_{0}, num_waiting_{0};
  mutable std::mutex mutex_;
  std::condition_variable cond_;
  std::vector<std::unique_ptr<T>> free_list_;
};

}  // namespace poolbook::step4
