// Exercise 2: cap the total, and wait when every object is out.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <utility>
#include <vector>

namespace poolbook::step2 {

// Step 1's pool. It is told a cap, and pays no attention to it.
//
// TODO: Any number of threads may call acquire() and release() at the same time.
template <class T>
class Pool {
 public:
  Pool(std::function<std::unique_ptr<T>()> make, std::size_t max_size)
      : make_(std::move(make)), max_size_(max_size) {
    if (!make_) throw std::invalid_argument("a pool needs a make function");
    if (max_size_ == 0) throw std::invalid_argument("a pool needs a cap of at least 1");
  }

  // TODO: There must never be more than max_size_ objects. When all of them are out, the caller
  // sleeps until there is one for it, and uses no CPU meanwhile.
  T* acquire() {
    if (idle_.empty()) add_object();
    T* object = idle_.back();
    idle_.pop_back();
    return object;
  }

  // TODO: Nobody may stay asleep while an object is idle.
  void release(T* object) { idle_.push_back(object); }

 private:
  void add_object() {
    all_.push_back(make_());
    idle_.push_back(all_.back().get());
  }

  const std::function<std::unique_ptr<T>()> make_;
  const std::size_t max_size_;

  std::vector<std::unique_ptr<T>> all_;
  std::vector<T*> idle_;
};

}  // namespace poolbook::step2
