/// @file
/// Finds data races with vector clocks.
///
/// A forgotten lock has no switch points, so no search of schedules can find it. This can: it
/// reports two accesses that nothing orders, whichever of them happened to come first.
#pragma once

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <cstddef>
#include <cstdint>

namespace poolbook::sim {

/// For each thread, by its index, the last of its moments that is known to have happened.
class Clock {
 public:
  /// What is known of `thread`.
  std::uint32_t operator[](std::size_t thread) const {
    return thread < ticks_.size() ? ticks_[thread] : 0;
  }
  /// Begins a new moment of `thread`.
  void tick(std::size_t thread) {
    if (thread >= ticks_.size()) ticks_.resize(thread + 1);
    ++ticks_[thread];
  }
  /// Learns all that `other` knows.
  void join(const Clock& other) {
    if (other.ticks_.size() > ticks_.size()) ticks_.resize(other.ticks_.size());
    for (std::size_t i = 0; i < other.ticks_.size(); ++i)
      ticks_[i] = std::max(ticks_[i], other.ticks_[i]);
  }

 private:
  boost::container::small_vector<std::uint32_t, 8> ticks_;
};

/// What every lock, condition and atomic has.
struct Shared {
  Clock released;             ///< What happens before whoever acquires it next.
  std::uint64_t history = 0;  ///< A hash of all that has led to its state.

  /// The running thread looks at it.
  void read() const;
  /// The running thread looks at it, and changes it.
  void write();
};

/// What orders threads, and the check of each access against that order.
namespace races {

/// Everything this thread has done happens before whatever follows a later acquire() of `clock`.
void release(Clock& clock);
/// The other half of release().
void acquire(const Clock& clock);

/// How memory is touched. Two atomic accesses never race.
enum Access : std::uint8_t { kRead = 0, kWrite = 1, kAtomic = 2 };

/// One access, as it is remembered.
struct Mark {
  std::uint32_t moment;  ///< Of its thread.
  std::uint32_t tag;     ///< What the Tracer calls it.
  std::uint16_t thread;  ///< By index.
  std::uint8_t access;   ///< Bits of Access.
};

/// The access that this thread is about to make.
Mark mark(std::uintptr_t address, std::size_t size, unsigned access);
/// Ends the run unless `earlier` happens before `later`, which is the running thread's.
void require_order(const Mark& earlier, const Mark& later);
/// Checks `mark` against the earlier accesses to these bytes, and remembers it.
void check(std::uintptr_t address, std::size_t size, const Mark& mark);
/// Checks it as the last access that these bytes will ever have.
void check_last(std::uintptr_t address, std::size_t size, const Mark& mark);
/// Forgets every access.
void begin_run();

}  // namespace races
}  // namespace poolbook::sim
