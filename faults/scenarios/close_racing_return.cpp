// An object is on its way back, or being made, as the pool closes.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

const Fault kCloseRacingReturn(
    {.name = "close-racing-return",
     .order = 220,
     .from = kTuned,
     .story = "An object comes back just as the pool is closed, or later.",
     .fix = "check and shelve as one",
     .pitfall = "checks-closed-too-early"},
    {{.text = "A gives back as B closes the pool.",
      .needs = kClose,
      .callers = {uses(1ms), {1ms, &Caller::close}}},
     {.text = "A gives back to B, who waits, as C closes the pool.",
      .needs = kCap | kClose,
      .callers = {uses(2ms), {1ms, uses()}, {2ms, &Caller::close}}},
     {.text = "B closes the pool during A's warm-up.",
      .needs = kPolicies,
      .setting = {.tuning = {.min_idle = 1}},
      .callers = {[](Caller& a) { a.maintain(); }, &Caller::close}},
     {.text = "B closes the pool during A's sweep.",
      .needs = kPolicies,
      .setting = {.tuning = {.sweep_interval = 5ms}},
      .callers = {[](Caller& a) {
                    a.use();
                    a.pause(10ms);
                    a.maintain();
                  },
                  {10ms, &Caller::close}}},
     {.text = "A borrows twice with no pause, which takes a fast path, as B closes the pool.",
      .needs = kPolicies,
      .callers = {[](Caller& a) {
                    a.use();
                    a.use();
                  },
                  &Caller::close}},
     {.text = "A closes the pool as its own thread warms it up.",
      .needs = kPolicies,
      .setting = {.tuning = {.min_idle = 1, .upkeep_interval = 100ms}},
      .callers = {&Caller::close}}});

}  // namespace poolbook::scenarios
