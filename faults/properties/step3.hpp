/// @file
/// Step 3's property: a wrong release changes nothing.
#pragma once

#include "properties/step2.hpp"

namespace poolbook::properties {

/// @cond
// [property]
struct ReleaseTwice : EndLoan {
  // A waiter could take the object in between. That is a stale release, which is step 4's to fix.
  void checkPreconditions(const Model& model) const override {
    RC_PRE(model.holding > 0 && model.waiting == 0);
  }
  void end(Caller& caller, Loan& loan) const override {
    caller.release(loan);
    caller.release(loan);
  }
  void show(std::ostream& out) const override { out << "release twice"; }
};

// It has no apply(): the model stays as it is.
struct ReleaseStranger : Command {
  void act(Harness& harness) const override {
    harness.bystander([](Caller& caller) {
      Loan& stranger = caller.borrow(kPatient, Which::other);
      caller.release_foreign(stranger);
      caller.release_null();
      caller.give_back(stranger);
    });
  }
  void show(std::ostream& out) const override { out << "release a stranger and null"; }
};

inline void step3_model() {
  const std::size_t cap = any_cap();
  behaves_like<Acquire, Acquire, Release, ReleaseTwice, ReleaseStranger>(
      {cap}, {.cap = cap, .in_turns = true});
}
// [property]
/// @endcond

}  // namespace poolbook::properties
