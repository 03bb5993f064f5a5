/// @file
/// A pool with borrowers that take orders one at a time, for the state-machine property tests.
#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <vector>

#include "check/execution.hpp"

namespace poolbook::properties {

using namespace check;

/// Each borrower is a thread of its own, so it can wait, and release what it acquired. Every call
/// returns once the pool has come to rest. Meanwhile the referee watches all eight invariants.
class Harness {
 public:
  /// What a holder is told to do. The loan must be over afterwards.
  using Order = std::function<void(Caller&, Loan&)>;

  /// Drives the pool in `execution`.
  explicit Harness(Execution& execution) : execution_(execution) {}

  /// A new borrower asks, and asks again after each failure, until it has an object.
  void acquire();
  /// One of the holders, counted round from the oldest, ends its loan by `order`.
  void end_loan(std::size_t which, Order order);
  /// Somebody who holds nothing runs `script`.
  void bystander(const Caller::Script& script);
  /// Everyone gives back, the waiters too when their turn comes.
  void finish();

  /// How many borrowers have an object.
  std::size_t holding() const { return holders_.size(); }
  /// How many are still asking.
  std::size_t waiting() const { return waiting_; }

 private:
  struct Borrower {
    Order order;
    sim::WaitList resting;
  };

  void come_to_rest();

  Execution& execution_;
  std::deque<Borrower> borrowers_;
  std::vector<Borrower*> holders_;
  std::size_t waiting_ = 0;
  bool busy_ = false;
};

}  // namespace poolbook::properties

namespace poolbook::check {
/// The older name of properties::Harness.
using Rig = properties::Harness;
}  // namespace poolbook::check
