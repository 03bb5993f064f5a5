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
  std::function<void(Probe&)> destroy;           ///< The tuned pool only: precedes a destructor.
};

/// The policies that a run turns on in the tuned pool. Zero is off.
struct Tuning {
  std::size_t min_idle = 0;                     ///< Upkeep keeps this many idle.
  std::chrono::milliseconds max_lifetime{0};    ///< No object this old may be lent.
  std::chrono::milliseconds idle_timeout{0};    ///< Upkeep destroys what is idle this long.
  std::chrono::milliseconds sweep_interval{0};  ///< Upkeep validates what is idle this often.
  /// Holds the pool to first come, first served, which is its default. It needs a cap of 1.
  bool in_order = false;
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
  /// The tuned pool: maintain().
  virtual void maintain() {}
  /// The tuned pool: close().
  virtual void close() {}
};

/// The one symbol that a compiled pool exports.
struct Plugin {
  /// The interface that it was built to.
  int step;
  /// The pool's constructor.
  Subject* (*create)(const Hooks& hooks, std::size_t cap, const Tuning& tuning);
};

}  // namespace poolbook::check
