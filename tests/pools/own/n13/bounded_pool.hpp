#ifndef BOUNDED_POOL_HPP
#define BOUNDED_POOL_HPP

#include <chrono>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

namespace pooling {

template <typename T>
class BoundedPool {
 public:
  class Loan {
   public:
    Loan(Loan&& rhs) noexcept
        : pool_{std::exchange(rhs.pool_, nullptr)}, value_{std::exchange(rhs.value_, nullptr)} {}

    Loan& operator=(Loan rhs) noexcept {
      std::swap(pool_, rhs.pool_);
      std::swap(value_, rhs.value_);
      return *this;
    }

    ~Loan() {
      if (pool_) pool_->reclaim(value_);
    }

    T& operator*() const noexcept { return *value_; }
    T* operator->() const noexcept { return value_; }
    T* get() const noexcept { return value_; }

   private:
    friend BoundedPool;
    Loan(BoundedPool* pool, T* value) noexcept : pool_{pool}, value_{value} {}

    BoundedPool* pool_;
    T* value_;
  };

  BoundedPool(std::size_t limit, std::function<T*()> create)
      : limit_{limit}, create_{std::move(create)} {
    owned_.reserve(limit);
    ready_.reserve(limit);
  }

  template <typename Rep, typename Period>
  [[nodiscard]] std::optional<Loan> try_acquire_for(std::chrono::duration<Rep, Period> timeout) {
    std::unique_lock lock{mutex_};
    if (!cv_.wait_for(lock, timeout,
                      [this] { return !ready_.empty() || owned_.size() < limit_; })) {
      return std::nullopt;
    }
    if (ready_.empty()) {
      owned_.emplace_back(create_());
      return Loan{this, owned_.back().get()};
    }
    T* value = ready_.back();
    ready_.pop_back();
    return Loan{this, value};
  }

  [[nodiscard]] std::optional<Loan> try_acquire() {
    return try_acquire_for(std::chrono::seconds::zero());
  }

 private:
  void reclaim(T* value) noexcept {
    std::lock_guard lock{mutex_};
    ready_.push_back(value);
    cv_.notify_one();
  }

  const std::size_t limit_;
  const std::function<T*()> create_;
  std::mutex mutex_;
  std::condition_variable cv_;
  std::vector<std::unique_ptr<T>> owned_;
  std::vector<T*> ready_;
};

}  // namespace pooling

#endif
