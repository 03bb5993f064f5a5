// Upkeep comes for an object that a caller has, or is about to have.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

const Registration kEviction({
    .info =
        {.name = "eviction",
         .order = 270,
         .from = kTuned,
         .story = "Upkeep runs while an old object is on loan, or is being lent.",
         .fix = "evict only what is idle",
         .pitfall = "evicts-a-loan",
         .hints = {{{},
                    {"Which objects does upkeep look at?",
                     "Only idle ones, and it takes each off the idle list before it touches it.",
                     "lock;\nif (slot is idle && too old) take it;\nunlock;\ndestroy it;"}}}},
    .runs =
        {
            {.story = "B runs upkeep while A holds an expired object.",
             .steps = kTunedOnly,
             .setting = {.tuning = {.max_lifetime = 50ms}},
             .callers = {uses(200ms), {100ms, [](Caller& b) { b.maintain(); }}}},
            {.story = "A asks for a long idle object just as B evicts it.",
             .steps = kTunedOnly,
             .setting = {.tuning = {.idle_timeout = 50ms}},
             .callers = {[](Caller& a) {
                           a.use();
                           a.pause(100ms);
                           a.use(1ms);
                         },
                         {100ms, [](Caller& b) { b.maintain(); }}}},
            {.story = "A asks for the idle object just as B sweeps it.",
             .steps = kTunedOnly,
             .setting = {.tuning = {.sweep_interval = 50ms}},
             .callers = {[](Caller& a) {
                           a.use();
                           a.pause(100ms);
                           a.use(1ms);
                         },
                         {100ms, [](Caller& b) { b.maintain(); }}}},
        },
});

}  // namespace poolbook::scenarios
