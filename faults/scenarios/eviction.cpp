// Upkeep comes for an object that a caller has, or is about to have.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

const Fault kEviction(
    {.name = "eviction",
     .order = 270,
     .from = kTuned,
     .story = "Upkeep runs while an old object is on loan, or is being lent.",
     .fix = "evict only what is idle",
     .pitfall = "evicts-a-loan"},
    {{.text = "B runs upkeep while A holds an expired object.",
      .needs = kPolicies,
      .setting = {.tuning = {.max_lifetime = 50ms}},
      .callers = {uses(200ms), {100ms, [](Caller& b) { b.maintain(); }}}},
     {.text = "A asks for a long idle object just as B evicts it.",
      .needs = kPolicies,
      .setting = {.tuning = {.idle_timeout = 50ms}},
      .callers = {[](Caller& a) {
                    a.use();
                    a.pause(100ms);
                    a.use(1ms);
                  },
                  {100ms, [](Caller& b) { b.maintain(); }}}},
     {.text = "A asks for the idle object just as B sweeps it.",
      .needs = kPolicies,
      .setting = {.tuning = {.sweep_interval = 50ms}},
      .callers = {[](Caller& a) {
                    a.use();
                    a.pause(100ms);
                    a.use(1ms);
                  },
                  {100ms, [](Caller& b) { b.maintain(); }}}},
     {.text = "A asks for a long idle object just as the pool's own thread evicts it.",
      .needs = kPolicies,
      .setting = {.tuning = {.idle_timeout = 50ms, .upkeep_interval = 100ms}},
      .callers = {[](Caller& a) {
        a.use();
        a.pause(100ms);
        a.use(1ms);
      }}},
     {.text = "A borrows three times with no pause, just as the pool's own thread sweeps.",
      .needs = kPolicies,
      .setting = {.tuning = {.sweep_interval = 100ms, .upkeep_interval = 100ms}},
      .callers = {{100ms, [](Caller& a) {
                     for (int loan = 0; loan < 3; ++loan) a.use();
                   }}}}});

}  // namespace poolbook::scenarios
