// A holds the only object; B waits; B wakes for no reason.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

const Fault kSpuriousWakeup(
    {.name = "spurious-wakeup",
     .order = 40,
     .from = 2,
     .headline = true,
     .story = "A wait returns although nobody notified.",
     .fix = "wait in a loop",
     .pitfall = "if-for-while"},
    {{.text = "A holds the only object; B waits, and may wake for no reason.",
      .setting = {.spurious = true},
      .callers = {uses(10ms), {1ms, uses()}}},
     {.text = "B and C wait for A's object, and either may wake for no reason.",
      .setting = {.spurious = true},
      .callers = {uses(10ms), {1ms, uses(10ms)}, {2ms, uses(10ms)}}},
     {.text = "A borrows twice, and whatever it merely tries may fail for no reason.",
      .setting = {.cap = 2, .spurious = true},
      .callers = {[](Caller& a) {
        a.use();
        a.use();
      }}}});

}  // namespace poolbook::scenarios
