// A gives one object back twice. A pool that believes it has one object to lend twice.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

const Fault kDoubleRelease(
    {.name = "double-release",
     .order = 60,
     .from = 3,
     .headline = true,
     .story = "A caller releases the same object twice in a row.",
     .fix = "track what is on loan",
     .pitfall = "never-forgets-a-loan"},
    {{.text = "A releases its object twice; then B and C each borrow one.",
      .needs = kAnyPool,
      .setting = {.cap = 2, .in_turns = true},
      .callers = {[](Caller& a) {
                    Loan& loan = a.borrow();
                    a.release(loan);
                    a.release(loan);
                  },
                  {1ms, uses(10ms)},
                  {2ms, uses()}}},
     {.text = "A releases the only object twice.", .callers = {[](Caller& a) {
                                                     Loan& loan = a.borrow();
                                                     a.release(loan);
                                                     a.release(loan);
                                                   }}},
     {.text = "A has three objects, and releases one of them twice.",
      .needs = kAnyPool,
      .setting = {.cap = 3},
      .callers = {[](Caller& a) {
        const std::array loans{&a.borrow(), &a.borrow(), &a.borrow()};
        const std::size_t twice =
            a.any_of({"the first goes back twice", "the second does", "the third does"});
        for (std::size_t i = 0; i < loans.size(); ++i) {
          a.release(*loans[i]);
          if (i == twice) a.release(*loans[i]);
        }
      }}},
     {.text = "B releases its object twice, just as A releases another.",
      .setting = {.cap = 2},
      .callers = {uses(2ms),
                  {1ms,
                   [](Caller& b) {
                     Loan& loan = b.borrow();
                     b.hold(1ms);
                     b.release(loan);
                     b.release(loan);
                   }}}}},
    kRepeats);

}  // namespace poolbook::scenarios
