#pragma once
#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace poolbook::step2 {

template <typename T>
class Pool {
 public:
  Pool(std::function<std::unique_ptr<T>()> make, std::size_t max_size)
      : make_{std::move(make)}, max_{max_size} {}

  auto acquire() -> T* {
    for (;;) {
      const auto seen = returns_.load();
      {
        const std::scoped_lock hold{guard_};
        if (!idle_.empty()) {
          auto* object = idle_.back().release();
          idle_.pop_back();
          return object;
        }
      }
      if (claim_slot()) return make_().release();
      returns_.wait(seen);
    }
  }

  auto release(T* object) -> void {
    {
      const std::scoped_lock hold{guard_};
      idle_.emplace_back(object);
    }
    returns_.fetch_add(1);
    returns_.notify_all();
  }

 private:
  auto claim_slot() -> bool {
    auto n = created_.load();
    while (n < max_)
      if (created_.compare_exchange_weak(n, n + 1)) return true;
    return false;
  }

  std::function<std::unique_ptr<T>()> make_;
  std::size_t max_;
  std::atomic<std::size_t> created_{0};
  std::atomic<int> returns_{0};
  std::mutex guard_;
  std::vector<std::unique_ptr<T>> idle_;
};

}  // namespace poolbook::step2
