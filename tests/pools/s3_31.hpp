#pragma once
#include <algorithm>
#include <condition_variable>
#include <functional>
#include <list>
#include <memory>
#include <mutex>

struct BadRelease {
  const void* pointer;
};

// Callers are served in ticket order, as at a bakery.
template <class T>
class Pool {
  using Shelf = std::list<std::unique_ptr<T>>;

 public:
  Pool(std::function<std::unique_ptr<T>()> make, std::size_t max_size)
      : make_(std::move(make)), max_(max_size) {}

  T* acquire() {
    std::unique_lock lk{m_};
    const unsigned long mine = next_ticket_++;
    turn_.wait(lk, [&] { return mine == now_serving_ and out_.size() < max_; });
    ++now_serving_;
    turn_.notify_all();
    if (in_.empty())
      out_.push_front(make_());
    else
      out_.splice(out_.begin(), in_, in_.begin());
    return out_.front().get();
  }

  void release(T* object) {
    {
      std::lock_guard lk{m_};
      auto it = std::ranges::find(out_, object, [](const auto& p) { return p.get(); });
      if (it == out_.end()) throw BadRelease{object};
      in_.splice(in_.end(), out_, it);
    }
    turn_.notify_all();
  }

 private:
  std::function<std::unique_ptr<T>()> make_;
  std::size_t max_;
  std::mutex m_;
  std::condition_variable turn_;
  unsigned long next_ticket_ = 0, now_serving_ = 0;
  Shelf in_, out_;
};
