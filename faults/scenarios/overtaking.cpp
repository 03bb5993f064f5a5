// First come, first served has to hold against newcomers too.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

const Fault kOvertaking({.name = "overtaking",
                         .order = 290,
                         .from = kTuned,
                         .story = "A newcomer asks just as an object comes back for a waiter.",
                         .fix = "hand the object over",
                         .pitfall = "wakes-without-handing-over"},
                        {{.text = "B waits. A gives back, and asks again at once.",
                          .needs = kPolicies,
                          .setting = {.tuning = {.in_order = true}},
                          .callers = {[](Caller& a) {
                                        a.use(10ms);
                                        a.use(1ms);
                                      },
                                      {1ms, uses(1ms)}}},
                         {.text = "B and then C wait for the object that A holds.",
                          .needs = kPolicies,
                          .setting = {.spurious = true, .tuning = {.in_order = true}},
                          .callers = {uses(10ms), {1ms, uses(1ms)}, {2ms, uses(1ms)}}},
                         {.text = "B and then C wait, and A's object comes back dead.",
                          .needs = kPolicies,
                          .setting = {.tuning = {.in_order = true}},
                          .callers = {[](Caller& a) {
                                        a.kill(a.borrow(), Failure::quietly);
                                        a.hold(10ms);
                                      },
                                      {1ms, uses(1ms)},
                                      {2ms, uses(1ms)}}}});

}  // namespace poolbook::scenarios
