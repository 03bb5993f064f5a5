// The backend goes away while the pool is still filling.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

const Fault kFailingWarmup(
    {.name = "failing-warmup",
     .order = 240,
     .from = kTuned,
     .story = "make fails halfway through the warm-up.",
     .fix = "try again next round",
     .pitfall = "warmup-gives-up"},
    {{.text = "The second of three makes fails. A later round finds make working.",
      .needs = kPolicies,
      .setting = {.cap = 3, .tuning = {.min_idle = 3}},
      .callers = {[](Caller& a) {
        a.backend().fail_make(1, a.any_failure(Hook::make), 1);
        a.maintain();
        a.pause(60s);
        a.maintain(true);
      }}},
     {.text = "B waits for the only slot while the warm-up's make fails.",
      .needs = kPolicies,
      .setting = {.tuning = {.min_idle = 1}},
      .callers = {[](Caller& a) {
                    a.backend().fail_make(1, a.any_failure(Hook::make));
                    a.backend().stall(Hook::make, 10ms);
                    a.maintain();
                  },
                  {1ms, uses()}}},
     {.text = "B waits for the only slot while a make on the pool's own thread fails.",
      .needs = kPolicies,
      .setting = {.tuning = {.min_idle = 1, .upkeep_interval = 100ms}},
      .callers = {[](Caller& a) {
                    a.backend().fail_make(1, a.any_failure(Hook::make));
                    a.backend().stall(Hook::make, 10ms);
                  },
                  {1ms, uses()}}}});

}  // namespace poolbook::scenarios
