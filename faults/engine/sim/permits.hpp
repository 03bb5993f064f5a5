/// @file
/// The state behind simulated semaphores and futures.
#pragma once

#include <cstddef>

#include "sim/engine.hpp"

namespace poolbook::sim {

/// A count that threads wait on while it is zero. Unlike the semaphore of libstdc++ 12, it loses
/// no wakeups.
class Permits {
 public:
  /// Starts with `count` permits.
  constexpr explicit Permits(std::ptrdiff_t count) : count_(count) {}
  Permits(const Permits&) = delete;
  Permits& operator=(const Permits&) = delete;
  ~Permits();

  /// Adds permits.
  void release(std::ptrdiff_t count);
  /// Waits for a permit to be there, unless `deadline` comes first, and leaves it.
  bool watch(Duration deadline);
  /// Waits for a permit, unless `deadline` comes first, and takes it.
  bool acquire(Duration deadline);

 private:
  std::ptrdiff_t count_;
  WaitList waiting_;
};

}  // namespace poolbook::sim
