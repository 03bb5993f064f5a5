// A leaves a transaction open, and the rollback fails.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

static Caller::Script spoils_until(Duration moment) {
  return [moment](Caller& caller) {
    caller.soil(caller.borrow(), Failure::by_exception);
    caller.hold(moment - sim::now());
  };
}

const Fault kBrokenReset(
    {.name = "broken-reset",
     .order = 130,
     .from = 4,
     .part = 3,
     .headline = true,
     .story = "A borrower leaves state behind, and reset throws, or fails quietly so that "
              "validate says false.",
     .fix = "destroy it, free its slot",
     .pitfall = "swallows-reset-error",
     .needs_pitfall = true},
    {{.text = "A leaves state that reset cannot wipe; B borrows next.",
      .needs = kAnyPool,
      .setting = {.in_turns = true},
      .callers = {[](Caller& a) {
                    Loan& loan = a.borrow();
                    a.soil(loan, a.any_failure(Hook::reset));
                    a.give_back(loan);
                  },
                  {1ms, uses()}}},
     {.text = "reset fails on an early release(), and again while an exception is in flight.",
      .needs = kLifecycle,
      .setting = {.cap = 2},
      .callers = {[](Caller& a) {
        const Failure how = a.any_failure(Hook::reset);
        Loan& first = a.borrow();
        Loan& second = a.borrow();
        a.soil(first, how);
        a.soil(second, how);
        a.release(first);
        a.abandon(second, true);
      }}},
     {.text = "A leaves state that reset cannot wipe; B waits, or has just arrived.",
      .needs = kLifecycle,
      .callers = {[](Caller& a) {
                    a.soil(a.borrow(), a.any_failure(Hook::reset));
                    a.hold(a.any_of({"B waits first", "B arrives as A gives back"}) == 0 ? 10ms
                                                                                         : 1ms);
                  },
                  {1ms, uses(1ms)}}},
     {.text = "B and C wait. A gives back two objects in a row, and reset fails on one or both.",
      .needs = kLifecycle,
      .setting = {.cap = 2},
      .callers = {[](Caller& a) {
                    const std::size_t spared =
                        a.any_of({"#1 resets", "#2 resets", "neither resets"});
                    const std::array loans{&a.borrow(), &a.borrow()};
                    for (std::size_t i = 0; i < loans.size(); ++i) {
                      if (i != spared) a.soil(*loans[i], Failure::by_exception);
                    }
                    a.hold(10ms);
                  },
                  {1ms, uses(5ms)},
                  {2ms, uses(10ms)}}},
     {.text = "A and B give back at the same moment, and reset fails for both.",
      .needs = kLifecycle,
      .setting = {.cap = 2},
      .callers = {spoils_until(10ms), {1ms, spoils_until(10ms)}}},
     {.text = "A's reset fails right at B's deadline, which frees the slot; C waits too.",
      .needs = kLifecycle,
      .callers = {spoils_until(11ms), {1ms, uses(5ms, 10ms)}, {2ms, uses(5ms)}}}},
    kProbes);

}  // namespace poolbook::scenarios
