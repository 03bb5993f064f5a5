// Saying goodbye to a broken object is itself likely to fail.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

const Fault kFailingDestroy(
    {.name = "failing-destroy",
     .order = 230,
     .from = kTuned,
     .story = "The destroy hook throws.",
     .fix = "catch it, free the slot",
     .pitfall = "destroy-keeps-slot"},
    {{.text = "A's object cannot be reset, and destroy throws while B waits.",
      .needs = kPolicies,
      .callers = {[](Caller& a) {
                    a.backend().fail_destroy(a.any_failure(Hook::destroy));
                    a.soil(a.borrow(), Failure::by_exception);
                    a.hold(10ms);
                  },
                  {1ms, uses()}}},
     {.text = "An idle object dies, and destroy throws when A finds that out.",
      .needs = kPolicies,
      .callers = {[](Caller& a) {
        a.use();
        a.backend().fail_destroy(a.any_failure(Hook::destroy));
        a.kill_idle(Failure::quietly);
        a.use();
      }}},
     {.text = "A closes a pool of two idle objects, and destroy throws for both.",
      .needs = kPolicies,
      .setting = {.cap = 2, .tuning = {.min_idle = 2}},
      .callers = {[](Caller& a) {
        a.maintain(true);
        a.backend().fail_destroy(a.any_failure(Hook::destroy));
        a.close();
      }}},
     {.text = "The pool's own thread evicts an object just as A asks, and destroy throws.",
      .needs = kPolicies,
      .setting = {.tuning = {.min_idle = 1, .max_lifetime = 50ms, .upkeep_interval = 100ms}},
      .callers = {[](Caller& a) {
        a.backend().fail_destroy(a.any_failure(Hook::destroy));
        a.pause(100ms);
        a.use();
      }}}});

}  // namespace poolbook::scenarios
