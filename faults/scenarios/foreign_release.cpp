// The pool is handed something that it never lent.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

const Registration kForeignRelease({
    .info = {.name = "foreign-release",
             .order = 70,
             .from = 3,
             .story = "A caller releases another pool's object, or null. With leases: one pool's "
                      "lease is assigned over another's.",
             .fix = "take back only own loans",
             .pitfall = "checks-only-idle",
             .hints = {{{},
                        {"Does release() know that this pointer came from this pool?",
                         "Accept only what you know to be out on loan; \"not idle\" is not enough. "
                         "A lease must carry its pool along when it is assigned.",
                         "release:   if (borrowed.erase(object) == 0) return;\noperator=: "
                         "release(); pool = other.pool; take other's object"}}}},
    .runs =
        {
            {.story = "A releases another pool's object to this one.",
             .steps = {1, 3},
             .callers = {[](Caller& a) {
               Loan& foreign = a.borrow(kPatient, Which::other);
               a.release_foreign(foreign);
               a.use();
               a.give_back(foreign);
             }}},
            {.story = "A releases a null pointer.", .steps = {1, 3}, .callers = {[](Caller& a) {
                                                                       a.release_null();
                                                                     }}},
            {.story = "A holds the only object and B waits; A releases a stranger, then null.",
             .steps = {2, 3},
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
            {.story = "A assigns a lease of one pool over a lease of another.",
             .steps = {4},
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
                         {1ms, uses()}}},
        },
});

}  // namespace poolbook::scenarios
