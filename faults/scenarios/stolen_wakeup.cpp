// A gives back and notifies B. Before B runs, somebody else takes the object.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

const Fault kStolenWakeup(
    {.name = "stolen-wakeup",
     .order = 50,
     .from = 2,
     .part = 2,
     .story = "A newcomer takes the object between the notify and the waiter running.",
     .fix = "look again after waking",
     .pitfall = "trusts-the-notify"},
    {{.text = "A gives back the object that B waits for, and asks again at once.",
      .callers = {[](Caller& a) {
                    a.use(10ms);
                    a.use(10ms);
                  },
                  {1ms, uses(5ms)}}},
     {.text = "B waits for A's object; C arrives just as A gives it back.",
      .callers = {uses(10ms), {1ms, uses(5ms)}, {10ms, uses(5ms)}}},
     {.text = "B waits with a timeout; A gives back, and takes the object again for longer.",
      .needs = kCap | kTimeout,
      .callers = {[](Caller& a) {
                    a.use(10ms);
                    a.use(100ms);
                  },
                  {1ms, uses(5ms, 20ms)}}}});

}  // namespace poolbook::scenarios
