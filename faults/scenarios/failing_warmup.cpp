// The backend goes away while the pool is still filling.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

const Registration kFailingWarmup({
    .info =
        {.name = "failing-warmup",
         .order = 240,
         .from = kTuned,
         .story = "make fails halfway through the warm-up.",
         .fix = "try again next round",
         .pitfall = "warmup-gives-up",
         .hints =
             {{{},
               {"After one failed make, what starts the warm-up again?",
                "A failure ends the round and not the upkeep. A later round makes what is missing.",
                "catch (...) { next_make = now + interval; }"}}}},
    .runs =
        {
            {.story = "The second of three makes fails. A later round finds make working.",
             .steps = kTunedOnly,
             .setting = {.cap = 3, .tuning = {.min_idle = 3}},
             .callers = {[](Caller& a) {
               a.backend().fail_make(1, a.any_mishap(Hook::make), 1);
               a.maintain();
               a.pause(60s);
               a.maintain(true);
             }}},
            {.story = "B waits for the only slot while the warm-up's make fails.",
             .steps = kTunedOnly,
             .setting = {.tuning = {.min_idle = 1}},
             .callers = {[](Caller& a) {
                           a.backend().fail_make(1, a.any_mishap(Hook::make));
                           a.backend().stall(Hook::make, 10ms);
                           a.maintain();
                         },
                         {1ms, uses()}}},
        },
});

}  // namespace poolbook::scenarios
