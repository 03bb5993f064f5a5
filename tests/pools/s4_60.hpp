#pragma once
#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <iostream>
#include <memory>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

template <typename T>
class Pool {
  using Clock = std::chrono::steady_clock;
  using Owned = std::unique_ptr<T>;

 public:
  struct Lifecycle {
    std::function<std::unique_ptr<T>()> make;
    std::function<bool(T&)> validate;
    std::function<void(T&)> reset;
  };
  struct Stats {
    std::size_t idle{}, borrowed{}, waiting{};
  };

  class Lease {
    std::optional<std::pair<Pool*, Owned>> loan;

   public:
    Lease(Pool* from, Owned what) : loan(std::in_place, from, std::move(what)) {}
    Lease(Lease&& other) noexcept { loan.swap(other.loan); }
    Lease& operator=(Lease&& other) noexcept {
      if (this != &other) {
        release();
        loan.swap(other.loan);
      }
      return *this;
    }
    ~Lease() { release(); }
    T& operator*() const { return *loan->second; }
    T* operator->() const { return loan->second.get(); }
    void release() noexcept {
      if (!loan) return;
      loan->first->take_back(std::move(loan->second));
      loan.reset();
    }
  };

  Pool(Lifecycle lifecycle, std::size_t max_size)
      : hooks(std::move(lifecycle)), vacancies(max_size) {}

  Lease acquire(std::chrono::milliseconds timeout) {
    const Clock::time_point deadline = Clock::now() + timeout;
    std::chrono::milliseconds pause{1};
    std::unique_lock lock(gate);
    while (sleep(lock, deadline, [&] { return !shelf.empty() || vacancies > 0; })) {
      const bool making = shelf.empty();
      Owned item;
      if (making) {
        --vacancies;
      } else {
        item = std::move(shelf.back());
        shelf.pop_back();
      }
      ++out;
      lock.unlock();
      try {
        if (making)
          item = hooks.make();
        else if (!hooks.validate(*item))
          item.reset();
      } catch (...) {
        item.reset();
      }
      if (item) return Lease(this, std::move(item));
      lock.lock();
      --out;
      ++vacancies;
      news.notify_all();
      if (!making) continue;
      std::cout << "make failed, next try in " << pause.count() << " ms\n";
      const Clock::time_point next = std::min<Clock::time_point>(deadline, Clock::now() + pause);
      if (!sleep(lock, next, [&] { return !shelf.empty(); }) && next == deadline) break;
      pause *= 2;
    }
    throw std::runtime_error("deadline passed");
  }

  Stats stats() const {
    std::scoped_lock lock(gate);
    return {.idle = shelf.size(), .borrowed = out, .waiting = asleep};
  }

 private:
  bool sleep(std::unique_lock<std::mutex>& lock, Clock::time_point until, auto ready) {
    ++asleep;
    const bool result = news.wait_until(lock, until, ready);
    --asleep;
    return result;
  }

  void take_back(Owned item) noexcept {
    try {
      hooks.reset(*item);
    } catch (...) {
      item.reset();
    }
    std::scoped_lock lock(gate);
    --out;
    if (item)
      shelf.push_back(std::move(item));
    else
      ++vacancies;
    news.notify_all();
  }

  Lifecycle hooks;
  std::size_t vacancies, out = 0, asleep = 0;
  std::vector<Owned> shelf;
  mutable std::mutex gate;
  std::condition_variable news;
};
