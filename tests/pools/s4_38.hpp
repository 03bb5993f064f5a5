#ifndef LAZY_RESET_POOL_HPP_
#define LAZY_RESET_POOL_HPP_
#include <chrono>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <shared_mutex>
#include <stdexcept>
#include <vector>

namespace poolbook {
namespace step4 {

// Giving back is cheap: the next borrower pays for the wipe.
template <typename T>
class Pool {
 public:
  struct Lifecycle {
    std::function<std::unique_ptr<T>()> make;
    std::function<bool(T&)> validate;
    std::function<void(T&)> reset;
  };
  struct Stats {
    unsigned idle, borrowed, waiting;
  };

  class Lease {
   public:
    Lease() = default;
    Lease(Pool* pool, std::unique_ptr<T> obj) : m_pool(pool), m_obj(std::move(obj)) {}
    Lease(const Lease&) = delete;
    Lease(Lease&& src) noexcept { *this = std::move(src); }
    Lease& operator=(Lease&& src) noexcept {
      if (this != &src) {
        release();
        m_pool = src.m_pool;
        m_obj = std::move(src.m_obj);
      }
      return *this;
    }
    ~Lease() { release(); }
    T& operator*() const { return *m_obj; }
    T* operator->() const { return m_obj.get(); }
    void release() {
      if (m_obj) m_pool->finish(std::move(m_obj));
    }

   private:
    Pool* m_pool = nullptr;
    std::unique_ptr<T> m_obj;
  };

  Pool(Lifecycle lifecycle, std::size_t max_size) : m_life(std::move(lifecycle)), m_max(max_size) {}

  Lease acquire(std::chrono::milliseconds timeout) {
    const auto until = std::chrono::system_clock::now() + timeout;
    for (;;) {
      std::unique_ptr<T> obj;
      {
        std::unique_lock<std::shared_mutex> write(m_rw);
        while (m_borrowed == m_max) {
          ++m_waiting;
          const std::cv_status why = m_cv.wait_until(write, until);
          --m_waiting;
          if (why == std::cv_status::timeout && m_borrowed == m_max)
            throw std::runtime_error("Pool::acquire: timeout");
        }
        ++m_borrowed;
        if (!m_used.empty()) {
          obj = std::move(m_used.back());
          m_used.pop_back();
        }
      }
      if (!obj) {
        try {
          obj = m_life.make();
        } catch (...) {
          finish(nullptr);
          throw;
        }
        if (obj) return Lease(this, std::move(obj));
        finish(nullptr);
        throw std::runtime_error("Pool::acquire: make failed");
      }
      try {
        m_life.reset(*obj);
        if (m_life.validate(*obj)) return Lease(this, std::move(obj));
      } catch (...) {
      }
      obj.reset();
      finish(nullptr);
    }
  }

  Stats stats() const {
    std::shared_lock<std::shared_mutex> read(m_rw);
    return {static_cast<unsigned>(m_used.size()), m_borrowed, m_waiting};
  }

 private:
  void finish(std::unique_ptr<T> obj) {
    std::unique_lock<std::shared_mutex> write(m_rw);
    if (obj) m_used.push_back(std::move(obj));
    --m_borrowed;
    write.unlock();
    m_cv.notify_one();
  }

  Lifecycle m_life;
  std::size_t m_max;
  unsigned m_borrowed = 0, m_waiting = 0;
  std::vector<std::unique_ptr<T>> m_used;
  mutable std::shared_mutex m_rw;
  std::condition_variable_any m_cv;
};

}  // namespace step4
}  // namespace poolbook
#endif
