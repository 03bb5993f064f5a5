// Nothing comes back in time, so a waiter has to give up: not early, not late, and tidily.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

const Fault kExhaustion(
    {.name = "exhaustion",
     .order = 100,
     .from = 4,
     .part = 2,
     .story = "Holders never give back, or do so right at a waiter's deadline. Empty wakeups "
              "come meanwhile.",
     .fix = "one deadline, then throw",
     .pitfall = "timeout-restarts"},
    {{.text = "A never gives the only object back; B asks for it.",
      .setting = {.spurious = true},
      .callers = {[](Caller& a) {
                    Loan& loan = a.borrow();
                    a.outlast_others();
                    a.give_back(loan);
                  },
                  {1ms, uses({}, 100ms)}}},
     {.text = "A tries once with the pool empty, once with an object idle, and once with none.",
      .needs = kCap | kTimeout,
      .callers = {[](Caller& a) {
        a.use({}, 0ms);
        Loan& held = a.borrow(0ms);
        a.use({}, 0ms);
        a.use({}, 24h);
        if (!a.has_leases()) a.give_back(held);
      }}},
     {.text = "A gives back right at B's deadline.",
      .needs = kCap | kTimeout,
      .callers = {uses(11ms), {1ms, uses({}, 10ms)}}},
     {.text = "A gives back right at B's deadline; C waits too.",
      .needs = kCap | kTimeout,
      .callers = {uses(11ms), {1ms, uses(5ms, 10ms)}, {2ms, uses(5ms)}}},
     {.text = "B, C and D wait for A's object, and B or C gives up first.",
      .needs = kCap | kTimeout,
      .callers = {uses(50ms),
                  {1ms,
                   [](Caller& b) {
                     b.use(5ms, b.any_of({"B gives up", "B waits on"}) == 0 ? 10ms : kPatient);
                   }},
                  {2ms, uses(5ms, 20ms)},
                  {3ms, uses(5ms)}}},
     {.text = "A gives back an object that is dead, right at B's deadline; C waits too.",
      .needs = kCap | kTimeout | kProbes,
      .callers = {[](Caller& a) {
                    a.kill(a.borrow(), Failure::quietly);
                    a.hold(11ms);
                  },
                  {1ms, uses(5ms, 10ms)},
                  {2ms, uses(5ms)}}},
     {.text =
          "B asks at an odd moment, with a timeout that is long or not round; A never gives back.",
      .needs = kCap | kTimeout,
      .callers = {[](Caller& a) {
                    Loan& loan = a.borrow();
                    a.outlast_others();
                    a.give_back(loan);
                  },
                  {1ms,
                   [](Caller& b) {
                     constexpr std::array<std::chrono::milliseconds, 5> kTimeouts{
                         7ms, 999ms, 1537ms, 7min + 13ms, 5h + 1ms};
                     for (const std::chrono::milliseconds timeout : kTimeouts) {
                       b.use({}, timeout);
                       b.pause(433'217us);
                     }
                     b.use({}, 600ms);
                   }}}},
     {.text = "A gives back right at the end of the pool's own timeout for B; C waits too.",
      .needs = kCap | kOwnTimeout,
      .callers = {[](Caller& a) { a.use(a.own_timeout() + 1ms); }, {1ms, uses()}, {4ms, uses()}}}});

}  // namespace poolbook::scenarios
