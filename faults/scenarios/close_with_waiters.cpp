// The pool closes while callers are asleep in it.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

const Fault kCloseWithWaiters(
    {.name = "close-with-waiters",
     .order = 210,
     .from = kTuned,
     .story = "The pool is closed while callers wait for an object.",
     .fix = "wake every waiter",
     .pitfall = "close-wakes-one"},
    {{.text = "B and C wait for the object that A holds, and A closes the pool.",
      .needs = kCap | kClose,
      .callers = {[](Caller& a) {
                    Loan& loan = a.borrow();
                    a.pause(10ms);
                    a.close();
                    a.pause(10ms);
                    if (!a.has_leases()) a.give_back(loan);
                  },
                  {1ms, uses()},
                  {2ms, uses()}}},
     {.text = "B asks for the object that A holds, just as A closes the pool.",
      .needs = kCap | kClose,
      .setting = {.spurious = true},
      .callers = {[](Caller& a) {
                    Loan& loan = a.borrow();
                    a.pause(1ms);
                    a.close();
                    a.pause(10ms);
                    if (!a.has_leases()) a.give_back(loan);
                  },
                  {1ms, uses()}}},
     {.text = "A closes the pool, and then asks it for an object.",
      .needs = kCap | kClose,
      .callers = {[](Caller& a) {
        a.use();
        a.close();
        a.use();
      }}}});

}  // namespace poolbook::scenarios
