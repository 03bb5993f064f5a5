/// @file
/// Step 1: keep what was made, and lend it again.
#pragma once

#include <functional>
#include <memory>
#include <stdexcept>
#include <utility>
#include <vector>

namespace poolbook::step1 {

/// Lends objects, and makes one only when none is idle.
///
/// Still wrong: it has no cap and no lock (step 2), believes every release (step 3), and relies on
/// borrowers to give back, clean and alive, what they took (step 4).
template <class T>
class Pool {
 public:
  /// Throws std::invalid_argument if `make` is empty.
  explicit Pool(std::function<std::unique_ptr<T>()> make) : make_(std::move(make)) {
    if (!make_) throw std::invalid_argument("a pool needs a make function");
  }

  /// Lends an object. Throws what `make` throws.
  /// @keeps{reused} It makes an object only when none is idle.
  /// @keeps{exclusive} A lent object is off the idle list, so the next caller cannot find it.
  T* acquire() {
    if (idle_.empty()) add_object();
    T* object = idle_.back();
    idle_.pop_back();
    return object;
  }

  /// Takes back an object that acquire() lent. Anything else corrupts the pool.
  void release(T* object) { idle_.push_back(object); }

 private:
  /// @keeps{conserved} `all_` owns every object, so each is destroyed once, with the pool.
  void add_object() {
    all_.push_back(make_());
    idle_.push_back(all_.back().get());
  }

  const std::function<std::unique_ptr<T>()> make_;

  std::vector<std::unique_ptr<T>> all_;
  std::vector<T*> idle_;
};

}  // namespace poolbook::step1
