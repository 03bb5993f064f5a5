// Exercise 1: keep what was made, and lend it again.
#pragma once

#include <functional>
#include <memory>
#include <stdexcept>
#include <utility>
#include <vector>

namespace poolbook::step1 {

// Not a pool yet: every borrower pays for a new object.
template <class T>
class Pool {
 public:
  explicit Pool(std::function<std::unique_ptr<T>()> make) : make_(std::move(make)) {
    if (!make_) throw std::invalid_argument("a pool needs a make function");
  }

  // TODO: Make an object only when there is none to lend again. No two borrowers may hold the same
  // object at once.
  T* acquire() { return make_().release(); }

  // TODO: An object that comes back should live on, for the next borrower.
  void release(T* object) { delete object; }

 private:
  const std::function<std::unique_ptr<T>()> make_;

  // TODO: The pool owns what it makes. When the pool is gone, each object has been destroyed once.
};

}  // namespace poolbook::step1
