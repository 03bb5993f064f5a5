/// @file
/// The objects of a pool that makes its own.
#pragma once

#include <cstddef>
#include <vector>

#include "check/ledger.hpp"
#include "check/probe.hpp"

namespace poolbook::check {

class Execution;

/// Numbers objects that are no Probes. If they are *watched*, each is a poolbook::Object, whose
/// constructor and destructor are the backend's hooks. If not, one is first seen when it is lent,
/// and all that is known of its end is that its memory has been freed.
class Inventory {
 public:
  /// For the run of `execution`.
  explicit Inventory(Execution& execution);

  /// A poolbook::Object is being made at `address`. This may throw, as make does.
  void made(const void* address);
  /// One is being copied or moved, so addresses do not tell objects apart.
  void copied();
  /// One is being destroyed.
  void destroyed(const void* address);
  /// What poolbook::serial() returns.
  int serial();

  /// The number of the object that has just been lent.
  int number_of(const Probe* lent);
  /// Ends the run if the pool has freed an object that this caller holds.
  void require_alive(const Probe* held);
  /// Tells the referee of the unwatched objects that have been freed.
  void sweep();

  /// For a trial: whether `lent` could be watched, by all that has happened so far.
  bool could_watch(const Probe* lent) const;
  /// For a trial: how many have been made.
  unsigned count() const { return static_cast<unsigned>(addresses_.size()); }
  /// Whether the memory at `address` was the heap's, and has been freed.
  static bool is_freed(const void* address);

 private:
  bool watches() const;

  Execution& execution_;
  std::vector<const void*> addresses_;   // by number, from 1
  std::vector<const void*> bystanders_;  // made with the statics, so not by the pool under test
  bool unsteady_ = false;                // an object was copied, or made where another had been
  int serial_ = 0;
};

}  // namespace poolbook::check
