// No check at all. A diagnosis runs this to learn what each member of a pool counts.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

const Fault kCensusRun({.name = kCensus,
                        .order = 2000,
                        .from = kAdvice + 1,
                        .story = "The numbers of objects alive, lent and idle go their own ways.",
                        .fix = ""},
                       {{.text = "A borrows and gives back a few objects.",
                         .needs = kAnyPool,
                         .setting = {.cap = 9, .audit = false},
                         .callers = {[](Caller& a) {
                           a.use();
                           for (Loan* loan : {&a.borrow(), &a.borrow(), &a.borrow()})
                             a.give_back(*loan);
                           for (Loan* loan : {&a.borrow(), &a.borrow()}) a.release(*loan);
                         }}}});

}  // namespace poolbook::scenarios
