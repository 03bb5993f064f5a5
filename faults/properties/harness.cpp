#include "properties/harness.hpp"

#include <utility>

namespace poolbook::properties {

void Harness::acquire() {
  ++waiting_;
  execution_.start([this, &me = borrowers_.emplace_back()](Caller& caller) {
    Loan* loan = &caller.borrow();
    while (!loan->live) loan = &caller.borrow();
    --waiting_;
    holders_.push_back(&me);
    execution_.rest({.action = "give back", .list = &me.resting, .ready = [&me] {
                       return me.order != nullptr;
                     }});
    me.order(caller, *loan);
    busy_ = false;
  });
  come_to_rest();
}

void Harness::end_loan(std::size_t which, Order order) {
  Borrower* holder = holders_[which % holders_.size()];
  std::erase(holders_, holder);
  holder->order = std::move(order);
  sim::changed(holder->resting);
  busy_ = true;
  come_to_rest();
}

void Harness::bystander(const Caller::Script& script) {
  busy_ = true;
  execution_.start([&](Caller& caller) {
    script(caller);
    busy_ = false;
  });
  come_to_rest();
}

void Harness::finish() {
  while (holding() > 0) end_loan(0, [](Caller& caller, Loan& loan) { caller.give_back(loan); });
}

// Someone who waits beside a free slot is backing off after a failed make, or the referee would
// have ended the run.
void Harness::come_to_rest() {
  for (execution_.settle(); busy_ || (waiting() > 0 && holding() < execution_.cap());
       execution_.settle()) {
    execution_.pass_time();
  }
}

}  // namespace poolbook::properties
