// What the contract never does to a pool, and a real program may. A break here is only advice.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

const Fault kWallClock(
    {.name = "wall-clock",
     .order = 1010,
     .from = kAdvice,
     .story = "When the wall clock is set back during a wait",
     .fix = "Take deadlines from std::chrono::steady_clock."},
    {{.text = "B waits for A's object with a timeout, and the wall clock is set back a minute.",
      .needs = kCap | kTimeout,
      .callers = {[](Caller& a) {
                    Loan& loan = a.borrow();
                    a.pause(10ms);
                    a.turn_clock_back(1min);
                    a.outlast_others();
                    a.give_back(loan);
                  },
                  {1ms, uses({}, 100ms)}}}});

const Fault kLongestTimeout(
    {.name = "longest-timeout",
     .order = 1020,
     .from = kAdvice,
     .story = "With milliseconds::max() as the timeout",
     .fix = "Adding it to now() overflows, so clamp it first."},
    {{.text = "B waits for A's object, with the longest timeout that there is.",
      .needs = kCap | kTimeout,
      .callers = {uses(10ms), {1ms, uses({}, std::chrono::milliseconds::max())}}}});

const Fault kUnsetHook(
    {.name = "unset-hook",
     .order = 1030,
     .from = kAdvice,
     .story = "With validate and reset left unset",
     .fix = "Call a hook only if it is set."},
    {{.text = "The pool is given only make. A borrows and gives back, three times.",
      .needs = kHooks,
      .setting = {.bare_hooks = true},
      .callers = {[](Caller& a) {
        for (int i = 0; i < 3; ++i) a.use();
      }}}});

const Fault kBadAlloc(
    {.name = "bad-alloc",
     .order = 1040,
     .from = kAdvice,
     .story = "When memory runs out as an object is given back",
     .fix = "Reserve the room beforehand, or catch the failure and drop the object."},
    {{.text = "A gives back two objects while every allocation fails.",
      .needs = kLeases,
      .setting = {.cap = 2},
      .callers = {[](Caller& a) {
        for (Loan* loan : {&a.borrow(), &a.borrow()}) a.give_back_without_memory(*loan);
      }}}});

const Fault kOverMaking({.name = "over-making",
                         .order = 1050,
                         .from = kAdvice,
                         .story = "With three callers who need one object each",
                         .fix = "Make no more than callers are waiting for."},
                        {{.text = "A, B and C borrow again and again from a large pool.",
                          .setting = {.cap = 64, .audit = false, .most_made = 12},
                          .callers = [] {
                            const Caller::Script busy = [](Caller& caller) {
                              if (caller.has_leases()) caller.backend().stall(Hook::make, 20ms);
                              for (int i = 0; i < 20; ++i) caller.use(1ms);
                            };
                            return std::vector<Role>{{0us, busy}, {300us, busy}, {600us, busy}};
                          }()}});

}  // namespace poolbook::scenarios
