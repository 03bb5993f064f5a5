// The pool is handed something that it never lent.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

const Fault kForeignRelease(
    {.name = "foreign-release",
     .order = 70,
     .from = 3,
     .part = 1,
     .story = "A caller releases another pool's object, or null. With leases: one pool's "
              "lease is assigned over another's.",
     .fix = "take back only own loans",
     .pitfall = "checks-only-idle"},
    {{.text = "A releases another pool's object to this one.",
      .needs = kPointers,
      .callers = {[](Caller& a) {
        Loan& foreign = a.borrow(kPatient, Which::other);
        a.release_foreign(foreign);
        a.use();
        a.give_back(foreign);
      }}},
     {.text = "A releases a null pointer.", .needs = kPointers, .callers = {[](Caller& a) {
                                                                  a.release_null();
                                                                }}},
     {.text = "A holds the only object and B waits; A releases a stranger, then null.",
      .needs = kCap | kPointers,
      .callers = {[](Caller& a) {
                    Loan& own = a.borrow();
                    Loan& foreign = a.borrow(kPatient, Which::other);
                    a.hold(5ms);
                    a.release_foreign(foreign);
                    a.release_null();
                    a.hold(5ms);
                    a.give_back(own);
                    a.give_back(foreign);
                  },
                  {1ms, uses()}}},
     {.text = "A assigns a lease of one pool over a lease of another.",
      .needs = kCap | kLeases | kAssigns,
      .callers = {[](Caller& a) {
                    Loan& own = a.borrow();
                    Loan& foreign = a.borrow(kPatient, Which::other);
                    a.hold(5ms);
                    if (a.any_of({"A overwrites this pool's lease",
                                  "A overwrites the other pool's"}) == 0) {
                      a.assign(own, foreign);
                    } else {
                      a.assign(foreign, own);
                    }
                    a.hold(5ms);
                  },
                  {1ms, uses()}}}},
    kTwins);

}  // namespace poolbook::scenarios
