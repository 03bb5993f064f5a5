/// @file
/// A pool of any step and any design, as the checker sees it. With one of adapters/, this is the
/// only checker code that is compiled with each pool, so it includes as little as it can.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "check/probe.hpp"

namespace poolbook::protocol {
struct Offer;
}

namespace poolbook::check {

class Adapter;
struct Tuning;

/// What a pool is given to make and look after its objects. A pool without hooks gets only `make`.
struct Hooks {
  std::function<std::unique_ptr<Probe>()> make;  ///< Makes one.
  std::function<bool(Probe&)> validate;          ///< Says whether one is usable.
  std::function<void(Probe&)> reset;             ///< Wipes one.
  std::function<void(Probe&)> destroy;           ///< The tuned pool only: precedes a destructor.
};

/// What stats() said.
struct Counts {
  long long idle;      ///< Its `.idle`.
  long long borrowed;  ///< Its `.borrowed`.
  long long waiting;   ///< Its `.waiting`.
};

/// What acquire() returned: a lease, or a bare pointer that acts like one without ever being empty
/// and without a destructor.
class Handle {
 public:
  /// The lease's destructor.
  virtual ~Handle() noexcept(false) = default;
  /// The object, by `->`.
  virtual Probe* get() = 0;
  /// `lease.release()`, or `pool.release(pointer)`.
  virtual void release() = 0;
  /// With pointers: gives back. Unless the caller is `keeping` a copy, the pointer is moved.
  virtual void hand_back(bool /*keeping*/) { release(); }
  /// With pointers: gives a copy to a pool that did not lend it.
  virtual void hand_to_other(Adapter& /*other*/) {}
  /// A lease's move constructor.
  virtual Handle* move() { return nullptr; }
  /// A lease's move assignment.
  virtual void assign(Handle& /*source*/) {}
};

/// The pool. A call that its capabilities do not promise is never made. No argument may point into
/// the caller's stack: to the pool, all of that is dead.
class Adapter {
 public:
  /// The pool's destructor.
  virtual ~Adapter() noexcept(false) = default;
  /// acquire(), with a timeout if it takes one. A pool in its own shape counts that in its own
  /// unit, takes -1 for none, and may return null.
  virtual Handle* acquire(long long milliseconds) = 0;
  /// release(), with any pointer at all.
  virtual void release(Probe* /*object*/) {}
  /// stats().
  virtual void stats(Counts& /*counts*/) const {}
  /// maintain().
  virtual void maintain() {}
  /// close().
  virtual void close() {}
  /// overdue().
  virtual long long overdue(long long /*milliseconds*/) { return 0; }
  /// A queue's push().
  virtual void push(int /*task*/) {}
  /// Its pop().
  virtual long long pop() { return 0; }
  /// A singleton's instance(), as the address of a poolbook::Object.
  virtual const void* instance() { return nullptr; }

  const void* address = nullptr;  ///< Of the pool itself, whose members a trace shows.
};

/// What a compiled pool exports, as `poolbook_plugin`. Its `poolbook_pool_type` points to nothing,
/// and has the type of a pointer to the pool.
struct Plugin {
  /// What its adapter offers: see protocol/steps.hpp.
  unsigned capabilities;
  /// The pool's constructor.
  Adapter* (*create)(const Hooks& hooks, std::size_t cap, const Tuning& tuning);
  /// For a pool in its own shape, whose capabilities only a trial can show.
  const protocol::Offer* offer = nullptr;
};

/// @cond
// What the name `Pool` finds when the file defines none.
namespace missing {
template <class T>
struct Pool {};
}  // namespace missing

// A message that starts with "poolbook:" is shown to the user in place of the compiler's output.
// Return types are deduced so that a call instantiates these at once, and their messages come
// first.
template <class Pool>
constexpr auto require_class() {
  static_assert(!std::is_same_v<Pool, missing::Pool<Probe>>,
                "poolbook: it has no class template `Pool<T>` at global scope or in "
                "poolbook::step1 to step4; name any other with --class");
}
/// @endcond

}  // namespace poolbook::check
