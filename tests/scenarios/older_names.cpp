// A scenario that names steps, and a property's older name for its harness, still compile.
#include "check/scenario.hpp"
#include "properties/harness.hpp"

namespace poolbook::scenarios {

static_assert(std::is_same_v<Rig, properties::Harness>);

const Registration kOlder({
    .info = {.name = "older",
             .order = 1,
             .from = 4,
             .story = "",
             .fix = "",
             .pitfall = "",
             .hints = {{{}, {"a question", "the idea", "the code"}}}},
    .runs =
        {{.story = "make fails.", .steps = {1, 3}, .callers = {[](Caller& a) {
                                                     const Mishap how = a.any_mishap(Hook::make);
                                                     a.backend().fail_make(1, how);
                                                   }}},
         {.story = "A borrows.", .steps = kTunedOnly, .setting = {.cap = 2}, .callers = {uses()}}},
});

}  // namespace poolbook::scenarios
