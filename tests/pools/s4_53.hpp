#pragma once
#include <chrono>
#include <condition_variable>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <system_error>
#include <vector>

template <class T>
class Pool {
  using ptr = std::unique_ptr<T>;
  struct waiter {
    std::condition_variable cv;
    bool granted = false;
    ptr object;  // null: permission to make one
  };

 public:
  struct Lifecycle {
    std::function<ptr()> make;
    std::function<bool(T&)> validate;
    std::function<void(T&)> reset;
  };
  struct Stats {
    std::size_t idle, borrowed, waiting;
  };

  class Lease {
   public:
    Lease(Pool& p, ptr o) : pool_(&p), object_(std::move(o)) {}
    Lease(Lease&& o) noexcept : pool_(o.pool_), object_(std::move(o.object_)) {}
    Lease& operator=(Lease&& o) noexcept {
      Lease incoming(std::move(o));
      std::swap(pool_, incoming.pool_);
      object_.swap(incoming.object_);
      return *this;
    }
    ~Lease() { release(); }
    explicit operator bool() const { return object_ != nullptr; }
    T& operator*() const { return *object_; }
    T* operator->() const { return object_.get(); }
    void release() noexcept {
      ptr o = std::move(object_);
      if (!o) return;
      try {
        pool_->hooks_.reset(*o);
      } catch (...) {
        o.reset();
      }
      pool_->pass_on(std::move(o));
    }

   private:
    Pool* pool_;
    ptr object_;
  };

  Pool(Lifecycle lifecycle, std::size_t max_size) : hooks_(std::move(lifecycle)), max_(max_size) {}

  Lease acquire(std::chrono::milliseconds timeout) {
    ptr o = admit(timeout);
    for (;;) {
      if (o) {
        try {
          if (hooks_.validate(*o)) return Lease(*this, std::move(o));
        } catch (...) {
        }
        o.reset();
      }
      std::lock_guard lk(mu_);
      o = pop_idle();
      if (!o) break;
    }
    try {
      o = hooks_.make();
      if (!o) throw std::system_error(std::make_error_code(std::errc::connection_refused));
    } catch (...) {
      pass_on(nullptr);
      throw;
    }
    return Lease(*this, std::move(o));
  }

  Stats stats() const {
    std::lock_guard lk(mu_);
    return {idle_.size(), admitted_, queue_.size()};
  }

 private:
  ptr pop_idle() {
    if (idle_.empty()) return nullptr;
    ptr o = std::move(idle_.back());
    idle_.pop_back();
    return o;
  }

  ptr admit(std::chrono::milliseconds timeout) {
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    std::unique_lock lk(mu_);
    if (admitted_ < max_) {
      ++admitted_;
      return pop_idle();
    }
    waiter self;
    auto place = queue_.insert(queue_.end(), &self);
    if (self.cv.wait_until(lk, deadline, [&] { return self.granted; }))
      return std::move(self.object);
    queue_.erase(place);
    throw std::system_error(std::make_error_code(std::errc::timed_out));
  }

  void pass_on(ptr o) {
    std::lock_guard lk(mu_);
    if (queue_.empty()) {
      if (o) idle_.push_back(std::move(o));
      --admitted_;
      return;
    }
    waiter* w = queue_.front();
    queue_.pop_front();
    w->object = std::move(o);
    w->granted = true;
    w->cv.notify_one();
  }

  Lifecycle hooks_;
  std::size_t max_, admitted_ = 0;
  mutable std::mutex mu_;
  std::vector<ptr> idle_;
  std::list<waiter*> queue_;
};
