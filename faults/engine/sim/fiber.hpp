/// @file
/// The stack that a simulated thread runs on.
#pragma once

#include <cstddef>
#include <cstdint>

namespace poolbook::sim {

/// A stack with its own exceptions in flight and its own `errno`.
///
/// A fiber is never unwound, which would abort if it were blocked in a destructor or in a
/// `catch (...)`. It is abandoned where it stands, and a later thread starts afresh on its stack.
class Fiber {
 public:
  /// A fiber with a stack of `bytes`, which calls `entry` when it is resumed.
  static Fiber& take(std::size_t bytes, void (*entry)());
  /// Offers this fiber to a later take().
  void recycle();

  /// Runs the fiber until it suspends. Call it from the real thread's own stack.
  void resume();
  /// Goes back to the caller of resume().
  void suspend();

  /// Whether `address` lies in the stack.
  bool holds(std::uintptr_t address) const { return address - bottom_ < bytes_; }
  /// The address just past the stack's first frame.
  std::uintptr_t top() const { return bottom_ + bytes_; }
  /// Whether `address` lies just beyond the stack's end.
  bool overflows_to(std::uintptr_t address) const { return bottom_ - address < bytes_; }

 private:
  // The layout of __cxa_eh_globals in the Itanium C++ ABI.
  struct Exceptions {
    void* caught = nullptr;
    unsigned uncaught = 0;
  };

  explicit Fiber(std::size_t bytes);
  void swap_thread_state();

  std::size_t bytes_;
  std::uintptr_t bottom_;
  void (*entry_)() = nullptr;
  Exceptions exceptions_;
  int errno_ = 0;
  void* inside_ = nullptr;
  void* outside_ = nullptr;
};

}  // namespace poolbook::sim
