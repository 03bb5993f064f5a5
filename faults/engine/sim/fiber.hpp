/// @file
/// The stack that a simulated thread runs on.
#pragma once

#include <boost/context/fiber.hpp>
#include <cstdint>

#include "sim/races.hpp"

namespace poolbook::sim {

/// A stack with its own exceptions in flight and its own ThreadSanitizer identity.
///
/// Fibers are costly to make, so they are pooled, and never destroyed: that would unwind the stack,
/// which aborts if it is blocked in a destructor or a `catch (...)`.
class Fiber {
 public:
  /// A fiber that calls `entry` when it is resumed, and suspends when `entry` returns.
  static Fiber& take(void (*entry)());
  /// Offers this fiber to a later take(). Its entry must have returned.
  void recycle();

  /// Runs the fiber until it suspends. Call it from the real thread's own stack.
  void resume();
  /// Goes back to the caller of resume().
  void suspend();

  /// Whether `address` lies just past the end of this fiber's stack.
  bool near_stack_end(const void* address) const;

 private:
  // The layout of __cxa_eh_globals in the Itanium C++ ABI.
  struct Exceptions {
    void* caught = nullptr;
    unsigned uncaught = 0;
  };

  Fiber();
  void swap_exceptions();

  void (*entry_)() = nullptr;
  races::Identity& identity_ = races::Identity::create();
  Exceptions exceptions_;
  std::uintptr_t stack_start_ = 0;
  boost::context::fiber inside_;
  boost::context::fiber outside_;
  Fiber* next_spare_ = nullptr;
};

}  // namespace poolbook::sim
