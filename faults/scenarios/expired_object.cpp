// An object's lifetime ends between two rounds of upkeep.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

const Fault kExpiredObject(
    {.name = "expired-object",
     .order = 260,
     .from = kTuned,
     .story = "An object outlives its lifetime while idle, held or being validated.",
     .fix = "check the age on the way out",
     .pitfall = "leaves-expiry-to-upkeep"},
    {{.text = "The only object expires while idle, and then A asks for it.",
      .needs = kPolicies,
      .setting = {.tuning = {.max_lifetime = 50ms}},
      .callers = {[](Caller& a) {
        a.use();
        a.pause(100ms);
        a.use();
      }}},
     {.text = "The object expires while A holds it and B waits.",
      .needs = kPolicies,
      .setting = {.tuning = {.max_lifetime = 50ms}},
      .callers = {uses(100ms), {1ms, uses()}}},
     {.text = "The object expires during a slow validate.",
      .needs = kPolicies,
      .setting = {.tuning = {.max_lifetime = 50ms}},
      .callers = {[](Caller& a) {
        a.use();
        a.backend().stall(Hook::validate, 100ms);
        a.use();
      }}}});

}  // namespace poolbook::scenarios
