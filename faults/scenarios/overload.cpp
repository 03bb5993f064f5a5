// A holds the only object, and B asks for one.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

const Fault kOverload(
    {.name = "overload",
     .order = 20,
     .from = 2,
     .story = "More callers want an object than the cap allows.",
     .fix = "cap the total, and wait",
     .pitfall = "never-waits"},
    {{.text = "A holds the only object that is allowed; B asks for one.",
      .needs = kAnyPool,
      .setting = {.strict_cap = true, .in_turns = true},
      .callers = {uses(10s), {1ms, uses()}}},
     {.text = "A and B ask for the only object at the same moment.", .callers = {uses(), uses()}},
     {.text = "A gives the only object back just as B asks for it.",
      .callers = {uses(10ms), {10ms, uses()}}},
     {.text = "A holds the only object; B and C queue for it.",
      .callers = {uses(10ms), {1ms, uses()}, {2ms, uses()}}},
     {.text = "A gives back two objects in a row; B and C both wait.",
      .setting = {.cap = 2},
      .callers = {[](Caller& a) {
                    Loan& first = a.borrow();
                    Loan& second = a.borrow();
                    a.hold(10ms);
                    a.give_back(first);
                    a.give_back(second);
                  },
                  {1ms, uses(10ms)},
                  {2ms, uses(20ms)}}},
     {.text = "A holds one of two objects; B and C ask for the other at once.",
      .setting = {.cap = 2},
      .callers = {uses(30ms), {1ms, uses(10ms)}, {1ms, uses(10ms)}}},
     {.text = "A holds the only object for ten minutes, while B waits.",
      .callers = {uses(10min), {1ms, uses()}}},
     {.text = "A holds all of nine objects, and B asks for one more.",
      .setting = {.cap = 9},
      .callers = {[](Caller& a) {
                    std::array<Loan*, 9> loans{};
                    for (Loan*& loan : loans) loan = &a.borrow();
                    a.hold(10ms);
                    for (Loan* loan : loans) a.give_back(*loan);
                  },
                  {1ms, uses()}}},
     {.text = "A holds the only object for two hours, while B waits.",
      .callers = {uses(125min), {1ms, uses({}, 24h)}}},
     {.text = "B waits for A's object, and later waits for it again.",
      .callers = {[](Caller& a) {
                    a.use(10ms);
                    a.pause(10ms);
                    a.use(10ms);
                  },
                  {1ms,
                   [](Caller& b) {
                     b.use();
                     b.pause(11ms);
                     b.use();
                   }}}},
     // At each pause main calls stats(), which may empty a pool's fast path.
     {.text = "A borrows twice with no pause, and B asks meanwhile.",
      .needs = kCap | kStats,
      .callers = {[](Caller& a) {
                    a.use();
                    a.use();
                  },
                  uses()}},
     {.text = "A and B both try for the only object at the same moment, and will not wait.",
      .needs = kCap | kTries,
      .callers = {uses({}, 0ms), uses({}, 0ms)}},
     {.text = "A holds the only object. B tries for it, and again once it is back.",
      .needs = kCap | kTries,
      .callers = {uses(10ms), {1ms, [](Caller& b) {
                                 b.use({}, 0ms);
                                 b.pause(1s);
                                 b.use({}, 0ms);
                               }}}}});

}  // namespace poolbook::scenarios
