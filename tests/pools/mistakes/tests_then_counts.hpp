#pragma once
#include <atomic>
#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <utility>

template <class T>
class Pool {
 public:
  Pool(std::function<std::unique_ptr<T>()> make, std::size_t max_size)
      : build(std::move(make)), cap(static_cast<int>(max_size)) {}

  T* acquire() {
    for (;;) {
      int seen = active.load();
      if (seen >= cap) {
        active.wait(seen);
        continue;
      }
      active.fetch_add(1);
      break;
    }
    std::lock_guard<std::mutex> g(shelfMutex);
    if (shelf.empty()) return build().release();
    T* p = shelf.front().release();
    shelf.pop_front();
    return p;
  }

  void release(T* p) {
    {
      std::lock_guard<std::mutex> g(shelfMutex);
      shelf.emplace_back(p);
    }
    active.fetch_sub(1);
    active.notify_all();
  }

 private:
  std::function<std::unique_ptr<T>()> build;
  const int cap;
  std::atomic<int> active{0};
  std::mutex shelfMutex;
  std::deque<std::unique_ptr<T>> shelf;
};
