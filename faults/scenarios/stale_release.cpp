// A releases, B acquires the same object, A releases again. A set of pointers cannot tell them
// apart.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

const Fault kStaleRelease(
    {.name = "stale-release",
     .order = 80,
     .from = 4,
     .part = 1,
     .story = "A releases, B acquires the same object, and A releases again.",
     .fix = "a lease empties itself",
     .pitfall = "lease-stays-full"},
    {{.text = "A releases; B takes the object; A releases again; C asks.",
      .needs = kAnyPool,
      .setting = {.in_turns = true},
      .callers = {[](Caller& a) {
                    Loan& loan = a.borrow();
                    a.release(loan);
                    a.pause(2ms);
                    a.release(loan);
                  },
                  {1ms, uses(10ms)},
                  {3ms, uses()}}},
     {.text = "A moves its lease and gives back; B takes the object; A releases the old lease.",
      .needs = kLeases | kMoves,
      .callers = {[](Caller& a) {
                    Loan& old = a.borrow();
                    a.give_back(a.move(old));
                    a.pause(2ms);
                    a.release(old);
                  },
                  {1ms, uses(10ms)},
                  {3ms, uses()}}},
     {.text = "A releases; B takes the object; A puts a new lease into its empty one.",
      .needs = kLeases | kAssigns,
      .setting = {.cap = 2},
      .callers = {[](Caller& a) {
                    Loan& old = a.borrow();
                    a.release(old);
                    a.pause(2ms);
                    a.assign(old, a.borrow());
                    a.hold(2ms);
                  },
                  {1ms, uses(10ms)}}}},
    kRepeats);

}  // namespace poolbook::scenarios
