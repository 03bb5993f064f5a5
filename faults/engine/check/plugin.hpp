/// @file
/// A pool of any step and any design, as the checker sees it.
#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>

#include "check/probe.hpp"
#include "check/setting.hpp"

namespace poolbook::check {

/// What a pool is given to make and look after its objects. Steps 1 to 3 get only `make`.
struct Hooks {
  std::function<std::unique_ptr<Probe>()> make;  ///< Makes one.
  std::function<bool(Probe&)> validate;          ///< Says whether one is usable.
  std::function<void(Probe&)> reset;             ///< Wipes one.
  std::function<void(Probe&)> destroy;           ///< The tuned pool only: precedes a destructor.
};

/// What stats() said: its `.idle`, `.borrowed` and `.waiting`.
using Counts = std::array<long long, 3>;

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
class Adapter {
 public:
  /// The pool's destructor.
  virtual ~Adapter() noexcept(false) = default;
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
  /// What its adapter offers.
  Capabilities capabilities;
  /// The pool's constructor.
  Adapter* (*create)(const Hooks& hooks, std::size_t cap, const Tuning& tuning);
};

}  // namespace poolbook::check
