#pragma once
#include <chrono>
#include <condition_variable>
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
   public:
    Lease(Pool* p, std::unique_ptr<T> o) : m_pool(p), m_item(std::move(o)) {}
    Lease(Lease&&) = default;
    Lease& operator=(Lease&& other) {
      if (this != &other) {
        release();
        m_pool = other.m_pool;
        m_item = std::move(other.m_item);
      }
      return *this;
    }
    ~Lease() { release(); }
    T& operator*() const { return *m_item; }
    T* operator->() const { return m_item.get(); }
    void release() {
      if (m_item) m_pool->Recycle(std::move(m_item));
    }

   private:
    Pool* m_pool;
    std::unique_ptr<T> m_item;
  };

  Pool(Lifecycle lifecycle, std::size_t max_size)
      : m_hooks(std::move(lifecycle)), m_capacity(max_size) {}

  Lease acquire(std::chrono::milliseconds timeout) {
    Reserve(timeout);
    while (auto candidate = PopIdle()) {
      if (Check(*candidate)) return Lease(this, std::move(candidate));
    }
    try {
      auto fresh = m_hooks.make();
      if (!fresh) throw std::runtime_error("could not create an object");
      return Lease(this, std::move(fresh));
    } catch (...) {
      Unreserve(nullptr);
      throw;
    }
  }

  Stats stats() const {
    std::lock_guard<std::mutex> guard(m_mutex);
    return Stats{m_idle.size(), m_active, m_waiters};
  }

 private:
  void Reserve(std::chrono::milliseconds timeout) {
    std::unique_lock<std::mutex> guard(m_mutex);
    while (m_active >= m_capacity) {
      ++m_waiters;
      const auto status = m_available.wait_for(guard, timeout);
      --m_waiters;
      if (status == std::cv_status::timeout && m_active >= m_capacity)
        throw std::runtime_error("Timed out waiting for an object");
    }
    ++m_active;
  }

  void Unreserve(std::unique_ptr<T> item) {
    std::lock_guard<std::mutex> guard(m_mutex);
    if (item) m_idle.push_back(std::move(item));
    m_active--;
    m_available.notify_one();
  }

  std::unique_ptr<T> PopIdle() {
    std::lock_guard<std::mutex> guard(m_mutex);
    if (m_idle.empty()) return nullptr;
    auto item = std::move(m_idle.front());
    m_idle.pop_front();
    return item;
  }

  bool Check(T& item) {
    try {
      return m_hooks.validate(item);
    } catch (...) {
      return false;
    }
  }

  void Recycle(std::unique_ptr<T> item) {
    try {
      m_hooks.reset(*item);
    } catch (...) {
      item.reset();
    }
    Unreserve(std::move(item));
  }

  Lifecycle m_hooks;
  std::size_t m_capacity;
  std::size_t m_active = 0;
  std::size_t m_waiters = 0;
  std::deque<std::unique_ptr<T>> m_idle;
  mutable std::mutex m_mutex;
  std::condition_variable m_available;
};
