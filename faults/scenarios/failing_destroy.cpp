// Saying goodbye to a broken object is itself likely to fail.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

const Registration kFailingDestroy({
    .info = {.name = "failing-destroy",
             .order = 230,
             .from = kTuned,
             .story = "The destroy hook throws.",
             .fix = "catch it, free the slot",
             .pitfall = "destroy-keeps-slot",
             .hints =
                 {{{},
                   {"What happens to the slot when the destroy hook throws?",
                    "The object is gone either way, so its slot must come back either way.",
                    "try { destroy(*object); } catch (...) {}\nobject = nullptr;\nfree_slot();"}}}},
    .runs =
        {
            {.story = "A's object cannot be reset, and destroy throws while B waits.",
             .steps = kTunedOnly,
             .callers = {[](Caller& a) {
                           a.backend().fail_destroy(a.any_mishap(Hook::destroy));
                           a.soil(a.borrow(), Mishap::by_exception);
                           a.hold(10ms);
                         },
                         {1ms, uses()}}},
            {.story = "An idle object dies, and destroy throws when A finds that out.",
             .steps = kTunedOnly,
             .callers = {[](Caller& a) {
               a.use();
               a.backend().fail_destroy(a.any_mishap(Hook::destroy));
               a.kill_idle(Mishap::quietly);
               a.use();
             }}},
            {.story = "A closes a pool of two idle objects, and destroy throws for both.",
             .steps = kTunedOnly,
             .setting = {.cap = 2, .tuning = {.min_idle = 2}},
             .callers = {[](Caller& a) {
               a.maintain(true);
               a.backend().fail_destroy(a.any_mishap(Hook::destroy));
               a.close();
             }}},
        },
});

}  // namespace poolbook::scenarios
