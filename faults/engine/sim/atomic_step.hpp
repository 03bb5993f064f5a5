/// @file
/// What surrounds each operation on a simulated atomic.
#pragma once

#include <atomic>

#include "sim/condition.hpp"
#include "sim/races.hpp"

namespace poolbook::sim {

/// One atomic operation: a point, then a scope in which the value may be touched without a race.
///
/// Every thread sees the latest value. The memory order decides only what else is ordered by the
/// operation, so publishing an object with a relaxed store still shows as a race.
class AtomicStep {
 public:
  /// Begins an operation on the atomic at `address`.
  explicit AtomicStep(const void* address);

  /// The operation read the value, and left it as it was.
  void loaded(std::memory_order order) const;
  /// The operation wrote the value, without reading it.
  void stored(std::memory_order order) const;
  /// The operation read the value and wrote one, which was `different` or not.
  void updated(std::memory_order order, bool different) const;

  /// Where threads sleep on any atomic, with its address as the key.
  static Condition& sleepers();

  /// Says that the program uses fences. Every order is then taken as sequentially consistent.
  static bool expect_fences();

 private:
  races::Watch watch_{false};
  const void* address_;
};

}  // namespace poolbook::sim
