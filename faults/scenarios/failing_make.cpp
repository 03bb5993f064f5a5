// The pool has counted an object, and then the object never arrives.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

// The next `times` calls of make fail, and this caller's takes `time` to do so.
static Caller::Script fails_to_make(int times, Duration time,
                                    std::chrono::milliseconds timeout = kPatient) {
  return [=](Caller& caller) {
    caller.force_make();
    caller.backend().fail_make(times, Failure::by_exception);
    caller.backend().stall(Hook::make, time);
    caller.use(5ms, timeout);
  };
}

const Fault kFailingMake(
    {.name = "failing-make",
     .order = 140,
     .from = 4,
     .part = 4,
     .headline = true,
     .story = "make fails once or several times, with and without waiters.",
     .fix = "undo the count, and notify",
     .pitfall = "slot-stays-taken"},
    {{.text = "make fails once, for A.", .needs = kAnyPool, .callers = {[](Caller& a) {
                                                              a.force_make();
                                                              a.backend().fail_make(
                                                                  1, a.any_failure(Hook::make));
                                                              a.use();
                                                            }}},
     {.text = "A holds one object, and make fails three times in a row.",
      .needs = kAnyPool,
      .setting = {.cap = 2},
      .callers = {[](Caller& a) {
        Loan& loan = a.borrow();
        a.force_make();
        a.backend().fail_make(3, a.any_failure(Hook::make));
        for (int i = 0; i < 3; ++i) a.use();
        a.give_back(loan);
      }}},
     {.text = "The only object has died, and make fails for longer than A's timeout.",
      .needs = kCap | kHooks | kTimeout,
      .callers = {[](Caller& a) {
        a.use();
        a.force_make();
        a.backend().fail_make_for(10s, a.any_failure(Hook::make));
        a.use({}, 50ms);
      }}},
     {.text = "B waits for the only slot while A's make fails.",
      .callers = {[](Caller& a) {
                    a.force_make();
                    a.backend().fail_make(1, a.any_failure(Hook::make));
                    a.backend().stall(Hook::make, 10ms);
                    a.use(1ms);
                  },
                  {1ms, uses(1ms)}}},
     {.text = "B and C wait for the only slot while make fails twice.",
      .callers = {fails_to_make(2, 10ms), {1ms, uses(5ms)}, {2ms, uses(5ms)}}},
     {.text = "A and B ask at once, and make fails for one of them.",
      .callers = {[](Caller& a) {
                    a.force_make();
                    a.backend().fail_make(1, Failure::by_exception);
                    a.pause(1ms);
                    a.use(1ms);
                  },
                  {1ms, uses(1ms)}}},
     {.text = "B and C wait; A's object dies, and make fails for its replacement.",
      .needs = kCap | kHooks | kTimeout,
      .callers = {[](Caller& a) {
                    a.kill(a.borrow(), Failure::quietly);
                    a.backend().fail_make(1, Failure::by_exception);
                    a.hold(10ms);
                  },
                  {1ms, uses(5ms)},
                  {2ms, uses(5ms)}}},
     // A and B have no time left to retry, which would multiply the schedules.
     {.text = "C and D wait while make fails for A and for B at the same moment.",
      .needs = kCap | kHooks | kTimeout,
      .setting = {.cap = 2},
      .callers = {fails_to_make(2, 10ms, 5ms),
                  {1ms,
                   [](Caller& b) {
                     b.backend().stall(Hook::make, 9ms);
                     b.use({}, 5ms);
                   }},
                  {2ms, uses(5ms)},
                  {3ms, uses(10ms)}}},
     {.text = "A holds one of two objects. C waits while B's make fails.",
      .needs = kCap | kHooks | kTimeout,
      .setting = {.cap = 2},
      .callers = {uses(50ms), {1ms, fails_to_make(1, 10ms)}, {2ms, uses(5ms)}}},
     {.text = "A's make fails right at B's deadline, which frees the slot; C waits too.",
      .needs = kCap | kHooks | kTimeout,
      .callers = {fails_to_make(1, 11ms), {1ms, uses(5ms, 10ms)}, {2ms, uses(5ms)}}},
     {.text = "make works for A, but the new object fails validate or reset; B waits.",
      .needs = kLifecycle,
      .callers = {[](Caller& a) {
                    a.force_make();
                    const Hook hook = a.any_of({"validate fails", "reset fails"}) == 0
                                          ? Hook::validate
                                          : Hook::reset;
                    a.backend().spoil_next(hook, a.any_failure(hook));
                    a.use(5ms);
                  },
                  {1ms, uses()}}}},
    kWatched);

}  // namespace poolbook::scenarios
