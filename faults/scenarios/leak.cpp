// A borrower never reaches its release.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

const Fault kLeak(
    {.name = "leak",
     .order = 90,
     .from = 4,
     .part = 1,
     .headline = true,
     .story = "A borrower throws, or returns early, before its release. With leases: one "
              "is assigned over, or moved to another thread.",
     .fix = "a destructor gives back",
     .pitfall = "no-destructor"},
    {{.text = "A leaves its scope while it holds the only object.",
      .needs = kAnyPool,
      .callers = {[](Caller& a) {
        Loan& loan = a.borrow();
        a.abandon(loan, a.any_of({"A throws", "A returns early"}) == 0);
      }}},
     {.text = "A assigns one live lease over another.",
      .needs = kLeases | kAssigns,
      .setting = {.cap = 2},
      .callers = {[](Caller& a) {
        Loan& target = a.borrow();
        a.assign(target, a.borrow());
        a.hold(1ms);
        a.use();
      }}},
     {.text = "A assigns an empty lease over a live one, or a live one over an empty one.",
      .needs = kLeases | kMoves | kAssigns,
      .callers = {[](Caller& a) {
        Loan& empty = a.borrow();
        const bool moved = a.any_of({"A moves from its lease", "A releases its lease"}) == 0;
        if (!moved) a.release(empty);
        Loan& live = moved ? a.move(empty) : a.borrow();
        a.any_of({"live = empty", "empty = live"}) == 0 ? a.assign(live, empty)
                                                        : a.assign(empty, live);
        a.hold(1ms);
      }}},
     {.text = "A hands its lease to another thread, which lets it go.",
      .needs = kLeases | kMoves,
      .callers = {[](Caller& a) {
        a.hand_over(a.borrow(), [](Caller& heir, Loan& /*loan*/) { heir.hold(1ms); });
        a.use();
      }}},
     {.text = "A throws while it holds the object that B waits for.",
      .callers = {[](Caller& a) {
                    Loan& loan = a.borrow();
                    a.hold(10ms);
                    a.abandon(loan, true);
                  },
                  {1ms, uses()}}},
     {.text = "A moves its lease onto itself, and lets it go.",
      .needs = kLeases | kByContract,
      .callers = {[](Caller& a) { a.move_onto_itself(a.borrow()); }}},
     {.text = "A moves its lease and lets the old one go. B asks for the object.",
      .needs = kLeases | kMoves | kAuthorsOwn,  // a step meets this as a stale-release
      .callers = {[](Caller& a) {
                    Loan& old = a.borrow();
                    a.move(old);
                    a.give_back(old);
                    a.hold(5ms);
                  },
                  {1ms, uses()}}}});

}  // namespace poolbook::scenarios
