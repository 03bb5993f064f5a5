// A releases, B acquires the same object, A releases again. A set of pointers cannot tell them
// apart.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

const Registration kStaleRelease({
    .info =
        {.name = "stale-release",
         .order = 80,
         .from = 4,
         .story = "A releases, B acquires the same object, and A releases again.",
         .fix = "a lease empties itself",
         .pitfall = "lease-stays-full",
         .hints = {{{},
                    {"After release(), or after a move, what does the old lease still point at?",
                     "The pool cannot tell A's old pointer from B's new one, but the lease can: "
                     "empty it when it gives back or is moved from.",
                     "void release() { if (object) pool->give_back(std::exchange(object, "
                     "nullptr)); }"}}}},
    .runs =
        {
            {.story = "A releases; B takes the object; A releases again; C asks.",
             .steps = {1},
             .setting = {.in_turns = true},
             .callers = {[](Caller& a) {
                           Loan& loan = a.borrow();
                           a.release(loan);
                           a.pause(2ms);
                           a.release(loan);
                         },
                         {1ms, uses(10ms)},
                         {3ms, uses()}}},
            {.story =
                 "A moves its lease and gives back; B takes the object; A releases the old lease.",
             .steps = {4},
             .callers = {[](Caller& a) {
                           Loan& old = a.borrow();
                           a.give_back(a.move(old));
                           a.pause(2ms);
                           a.release(old);
                         },
                         {1ms, uses(10ms)},
                         {3ms, uses()}}},
            {.story = "A releases; B takes the object; A puts a new lease into its empty one.",
             .steps = {4},
             .setting = {.cap = 2},
             .callers = {[](Caller& a) {
                           Loan& old = a.borrow();
                           a.release(old);
                           a.pause(2ms);
                           a.assign(old, a.borrow());
                           a.hold(2ms);
                         },
                         {1ms, uses(10ms)}}},
        },
});

}  // namespace poolbook::scenarios
