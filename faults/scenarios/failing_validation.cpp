// The health check is wrong, so replacing an object never helps.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

const Fault kFailingValidation(
    {.name = "failing-validation",
     .order = 250,
     .from = kTuned,
     .story = "validate rejects every object, new ones too.",
     .fix = "lend a new one unchecked",
     .pitfall = "validates-new-objects"},
    {{.text = "A borrows twice, and no object ever passes validate.",
      .needs = kPolicies,
      .callers = {[](Caller& a) {
        a.backend().make_only_duds(a.any_failure(Hook::validate));
        a.use();
        a.use();
      }}},
     {.text = "Upkeep sweeps and refills while B borrows, and no object ever passes validate.",
      .needs = kPolicies,
      .setting = {.cap = 2, .tuning = {.min_idle = 1, .sweep_interval = 5ms}},
      .callers = {[](Caller& a) {
                    a.backend().make_only_duds(Failure::quietly);
                    a.maintain();
                    a.pause(10ms);
                    a.maintain();
                  },
                  {10ms, uses()}}},
     {.text = "The pool's own thread sweeps and refills while A borrows, and no object passes.",
      .needs = kPolicies,
      .setting = {.tuning = {.min_idle = 1, .sweep_interval = 100ms, .upkeep_interval = 100ms}},
      .callers = {[](Caller& a) {
        a.backend().make_only_duds(Failure::quietly);
        a.pause(100ms);
        a.use();
      }}}});

}  // namespace poolbook::scenarios
