/// @file
/// Step 4's property: whatever borrowers and hooks do, the same three numbers describe the pool.
#pragma once

#include "properties/step3.hpp"

namespace poolbook::properties {

/// @cond
// [property]
struct Throw : EndLoan {
  void end(Caller& caller, Loan& loan) const override { caller.abandon(loan, true); }
  void show(std::ostream& out) const override { out << "throw while holding"; }
};

struct ReleaseAgainLater : EndLoan {
  void end(Caller& caller, Loan& loan) const override {
    caller.release(loan);
    caller.pause(1ms);
    caller.release(loan);
  }
  void show(std::ostream& out) const override { out << "release, and again later"; }
};

struct ReleaseDirty : EndLoan {
  Failure reset = *rc::gen::element(Failure::none, Failure::by_exception, Failure::by_other_throw,
                                    Failure::quietly);

  void end(Caller& caller, Loan& loan) const override {
    caller.soil(loan, reset);
    caller.give_back(loan);
  }
  void show(std::ostream& out) const override {
    out << (reset == Failure::none ? "release dirty" : "release dirty, and reset fails");
  }
};

// The model has no apply() for the rest: a pool must hide them from its callers.
struct BackendGoesDown : Command {
  Failure how = *rc::gen::element(Failure::by_exception, Failure::by_other_throw, Failure::quietly);

  void act(Harness& harness) const override {
    harness.bystander([this](Caller& caller) {
      caller.kill_idle(how);
      caller.backend().fail_make(1, how);
    });
  }
  void show(std::ostream& out) const override { out << "idle objects die, and one make will fail"; }
};

struct TimeOut : Command {
  void checkPreconditions(const Model& model) const override { RC_PRE(model.holding == model.cap); }
  void act(Harness& harness) const override {
    harness.bystander([](Caller& caller) { caller.use({}, 10ms); });
  }
  void show(std::ostream& out) const override { out << "acquire with a timeout"; }
};

inline void step4_model() {
  const std::size_t cap = any_cap();
  behaves_like<Acquire, Acquire, Acquire, Release, Throw, ReleaseAgainLater, ReleaseDirty,
               BackendGoesDown, TimeOut>({cap}, {.cap = cap, .in_turns = true});
}
// [property]
/// @endcond

}  // namespace poolbook::properties
