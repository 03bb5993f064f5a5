// The health check is wrong, so replacing an object never helps.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

const Registration kFailingValidation({
    .info = {.name = "failing-validation",
             .order = 250,
             .from = kTuned,
             .story = "validate rejects every object, new ones too.",
             .fix = "lend a new one unchecked",
             .pitfall = "validates-new-objects",
             .hints = {{{},
                        {"If the replacement fails the check too, when does acquire() return?",
                         "A new object needs no check. Lending it ends the loop.",
                         "while (idle object) { if (healthy) return it; }\nreturn make();"}}}},
    .runs =
        {
            {.story = "A borrows twice, and no object ever passes validate.",
             .steps = kTunedOnly,
             .callers = {[](Caller& a) {
               a.backend().make_only_duds(a.any_mishap(Hook::validate));
               a.use();
               a.use();
             }}},
            {.story =
                 "Upkeep sweeps and refills while B borrows, and no object ever passes validate.",
             .steps = kTunedOnly,
             .setting = {.cap = 2, .tuning = {.min_idle = 1, .sweep_interval = 5ms}},
             .callers = {[](Caller& a) {
                           a.backend().make_only_duds(Mishap::quietly);
                           a.maintain();
                           a.pause(10ms);
                           a.maintain();
                         },
                         {10ms, uses()}}},
        },
});

}  // namespace poolbook::scenarios
