/// @file
/// Keeps a pool whole across fork(), which copies its memory but only one of its threads.
#pragma once

#include <pthread.h>

#include <functional>
#include <mutex>
#include <new>
#include <utility>

#include "list.hpp"

namespace poolbook::detail {

/// Holds `mutex` during each fork(), so that the child finds it free, and finds nothing half done.
/// `in_child` then runs in the child, under that mutex.
class ForkGuard : public Link {
 public:
  ForkGuard(std::mutex& mutex, std::function<void()> in_child)
      : mutex_(mutex), in_child_(std::move(in_child)) {
    [[maybe_unused]] static const bool registered = register_handlers();
    std::lock_guard lock(all_mutex_);
    all_.push_back(*this);
  }

  ForkGuard(const ForkGuard&) = delete;
  ForkGuard& operator=(const ForkGuard&) = delete;

  ~ForkGuard() {
    std::lock_guard lock(all_mutex_);
    all_.remove(*this);
  }

 private:
  static bool register_handlers() {
    const int error = pthread_atfork(lock_all, unlock_all, [] {
      all_.for_each([](ForkGuard& guard) { guard.in_child_(); });
      unlock_all();
    });
    return error == 0 ? true : throw std::bad_alloc();  // its only way to fail
  }

  static void lock_all() {
    all_mutex_.lock();
    all_.for_each([](ForkGuard& guard) { guard.mutex_.lock(); });
  }

  static void unlock_all() {
    all_.for_each([](ForkGuard& guard) { guard.mutex_.unlock(); });
    all_mutex_.unlock();
  }

  static constinit inline std::mutex all_mutex_;  // guards all_
  static constinit inline List<ForkGuard> all_;

  std::mutex& mutex_;
  const std::function<void()> in_child_;
};

}  // namespace poolbook::detail
