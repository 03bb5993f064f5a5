// The server closes a connection, and the pool is the last to know.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

const Fault kDeadObject(
    {.name = "dead-object",
     .order = 120,
     .from = 4,
     .part = 3,
     .story = "An object dies while held or while idle. validate then says false, or throws.",
     .fix = "validate before lending",
     .pitfall = "validates-only-on-return"},
    {{.text = "The only object dies while it is idle; A asks again.",
      .needs = kAnyPool,
      .callers = {[](Caller& a) {
        a.use();
        a.kill_idle(a.any_failure(Hook::validate));
        a.use();
      }}},
     {.text = "The only object dies in A's hands, several times over.",
      .needs = kAnyPool,
      .callers = {[](Caller& a) {
        const Failure how = a.any_failure(Hook::validate);
        for (int i = 0; i < 3; ++i) {
          Loan& loan = a.borrow();
          a.kill(loan, how);
          a.give_back(loan);
        }
      }}},
     {.text = "Of four idle objects three are dead; A asks.",
      .needs = kLifecycle,
      .setting = {.cap = 4},
      .callers = {[](Caller& a) {
        const std::array loans{&a.borrow(), &a.borrow(), &a.borrow(), &a.borrow()};
        const std::size_t healthy =
            a.any_of({"#1 lives", "#2 lives", "#3 lives", "#4 lives", "none lives"});
        for (Loan* loan : loans) a.give_back(*loan);
        for (std::size_t i = 0; i < loans.size(); ++i) {
          if (i != healthy) a.kill(*loans[i], Failure::quietly);
        }
        a.use();
      }}},
     {.text = "The only object dies in A's hands; B waits for it.",
      .needs = kLifecycle,
      .callers = {[](Caller& a) {
                    a.kill(a.borrow(), a.any_failure(Hook::validate));
                    a.hold(10ms);
                  },
                  {1ms, uses()}}},
     {.text = "The only object dies while it is idle; A and B ask at once.",
      .needs = kLifecycle,
      .callers = {[](Caller& a) {
                    a.use();
                    a.kill_idle(Failure::quietly);
                    a.pause(1ms);
                    a.use(1ms);
                  },
                  {1ms, uses(1ms)}}},
     {.text = "B and C wait. A gives back two dead objects in a row.",
      .needs = kLifecycle,
      .setting = {.cap = 2},
      .callers = {[](Caller& a) {
                    for (Loan* loan : {&a.borrow(), &a.borrow()}) a.kill(*loan, Failure::quietly);
                    a.hold(10ms);
                  },
                  {1ms, uses(5ms)},
                  {2ms, uses(10ms)}}},
     {.text = "The only object dies while it is idle; A tries once.",
      .needs = kLifecycle,
      .callers = {[](Caller& a) {
        a.use();
        a.kill_idle(Failure::quietly);
        a.use({}, 0ms);
      }}},
     {.text = "Two idle objects die; A and B ask at once.",
      .needs = kLifecycle,
      .setting = {.cap = 2},
      .callers = {[](Caller& a) {
                    for (Loan* loan : {&a.borrow(), &a.borrow()}) a.give_back(*loan);
                    a.kill_idle(Failure::quietly);
                    a.pause(1ms);
                    a.use(1ms);
                  },
                  {1ms, uses(2ms)}}},
     {.text = "C waits. A gives back a dead object just as B gives back a healthy one.",
      .needs = kLifecycle,
      .setting = {.cap = 2},
      .callers = {[](Caller& a) {
                    a.kill(a.borrow(), Failure::quietly);
                    a.hold(10ms);
                  },
                  {1ms, uses(9ms)},
                  {2ms, uses(5ms)}}}},
    kProbes);

}  // namespace poolbook::scenarios
