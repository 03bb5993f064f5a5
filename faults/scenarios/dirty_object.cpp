// A leaves a transaction open, and B gets the connection.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

const Fault kDirtyObject(
    {.name = "dirty-object",
     .order = 110,
     .from = 4,
     .part = 3,
     .story = "A borrower leaves state behind, such as an open transaction.",
     .fix = "reset between loans",
     .pitfall = "no-reset"},
    {{.text = "A leaves its state in the only object; B borrows next.",
      .needs = kAnyPool,
      .setting = {.in_turns = true},
      .callers = {[](Caller& a) {
                    Loan& loan = a.borrow();
                    a.soil(loan);
                    a.give_back(loan);
                  },
                  {1ms, uses()}}},
     {.text = "A soils two objects again and again, and gives them back in different ways.",
      .needs = kLeases | kHooks,
      .setting = {.cap = 2},
      .callers = {[](Caller& a) {
        for (const bool by_exception : {true, false}) {
          Loan& first = a.borrow();
          Loan& second = a.borrow();
          a.soil(first);
          a.soil(second);
          a.assign(first, second);
          by_exception ? a.abandon(first, true) : a.release(first);
        }
      }}},
     {.text = "A soils the only object, and gives it back to B, who waits or has just arrived.",
      .callers = {[](Caller& a) {
                    Loan& loan = a.borrow();
                    a.soil(loan);
                    a.hold(a.any_of({"B waits first", "B arrives as A gives back"}) == 0 ? 10ms
                                                                                         : 1ms);
                    a.give_back(loan);
                  },
                  {1ms, uses()}}}},
    kProbes);

}  // namespace poolbook::scenarios
