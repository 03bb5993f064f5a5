// The minimum asks for more idle objects than the cap has room for.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

const Fault kRefill({.name = "refill",
                     .order = 280,
                     .from = kTuned,
                     .story = "Upkeep refills the minimum while callers hold or make objects.",
                     .fix = "count loans against the cap",
                     .pitfall = "refill-ignores-loans"},
                    {{.text = "A holds the only object, and B runs upkeep with a minimum of one.",
                      .needs = kPolicies,
                      .setting = {.tuning = {.min_idle = 1}},
                      .callers = {uses(10ms), {1ms, [](Caller& b) { b.maintain(); }}}},
                     {.text = "A makes an object just as B refills.",
                      .needs = kPolicies,
                      .setting = {.cap = 2, .tuning = {.min_idle = 2}},
                      .callers = {uses(1ms), [](Caller& b) { b.maintain(); }}},
                     {.text = "A borrows twice just as the pool's own thread refills.",
                      .needs = kPolicies,
                      .setting = {.cap = 2, .tuning = {.min_idle = 2, .upkeep_interval = 100ms}},
                      .callers = {[](Caller& a) {
                        a.use();
                        a.use();
                      }}}});

}  // namespace poolbook::scenarios
