/// @file
/// A pool of any step and any design, as the checker sees it.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>

#include "check/probe.hpp"

namespace poolbook::check {

/// What a pool is given to make and look after its objects. Steps 1 to 3 get only `make`.
struct Hooks {
  std::function<std::unique_ptr<Probe>()> make;  ///< Makes one.
  std::function<bool(Probe&)> validate;          ///< Says whether one is usable.
  std::function<void(Probe&)> reset;             ///< Wipes one.
};

/// What stats() said.
struct Counts {
  long long idle;      ///< Its `.idle`.
  long long borrowed;  ///< Its `.borrowed`.
  long long waiting;   ///< Its `.waiting`.
};

/// What acquire() returned: a lease or, before step 4, a bare pointer that acts like one without
/// ever being empty and without a destructor.
class Handle {
 public:
  /// The lease's destructor.
  virtual ~Handle() noexcept(false) = default;
  /// The object, by `->`.
  virtual Probe* get() = 0;
  /// `lease.release()`, or `pool.release(pointer)`.
  virtual void release() = 0;
  /// The move constructor.
  virtual Handle* move() = 0;
  /// Move assignment.
  virtual void assign(Handle& source) = 0;
};

/// The pool.
class Subject {
 public:
  /// The pool's destructor.
  virtual ~Subject() noexcept(false) = default;
  /// acquire(). Before step 4 the timeout is not passed on.
  virtual Handle* acquire(std::chrono::milliseconds timeout) = 0;
  /// Before step 4: release(), with any pointer at all.
  virtual void release(Probe* /*object*/) {}
  /// From step 4: stats().
  virtual Counts stats() const { return {}; }
};

/// The one symbol that a compiled pool exports.
struct Plugin {
  int step;                                                 ///< The interface that it was built to.
  Subject* (*create)(const Hooks& hooks, std::size_t cap);  ///< The pool's constructor.
};

}  // namespace poolbook::check
