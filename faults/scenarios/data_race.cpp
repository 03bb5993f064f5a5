// There is room for everyone, so nobody waits. All that can go wrong is the locking.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

// More threads than a pool is likely to have shards. Each comes a millisecond after the last.
static std::vector<Role> crowd(Duration hold) {
  std::vector<Role> callers;
  while (callers.size() < 70) callers.emplace_back(1ms * callers.size(), uses(hold));
  return callers;
}

const Fault kDataRace(
    {.name = "data-race",
     .order = 30,
     .from = 2,
     .story = "Threads acquire and release at the same time, with room for all.",
     .fix = "one mutex over all state",
     .pitfall = "unlocked-release"},
    {{.text = "A and B each borrow and give back, at the same time.",
      .needs = kAnyPool,
      .setting = {.cap = 2},
      .callers = {uses(), uses()}},
     {.text = "Two objects are idle; A and B each take one at the same time.",
      .needs = kAnyPool,
      .setting = {.cap = 2},
      .callers = {[](Caller& a) {
                    Loan& first = a.borrow();
                    a.use();
                    a.give_back(first);
                    a.pause(1ms);
                    a.use();
                  },
                  {1ms, uses()}}},
     {.text = "One object is idle; A and B both ask at the same time.",
      .needs = kAnyPool,
      .setting = {.cap = 2},
      .callers = {[](Caller& a) {
                    a.use();
                    a.pause(1ms);
                    a.use(1ms);
                  },
                  {1ms, uses(2ms)}}},
     {.text = "B reads stats() while A borrows and gives back.",
      .needs = kStats,
      .callers = {uses(), [](Caller& b) { b.read_stats(); }}},
     {.text = "Three objects are idle. While A takes one, B takes two and puts one back.",
      .needs = kCap |
               kInstant,  // or B could start before A has filled the pool, and both would starve
      .setting = {.cap = 3},
      .callers = {[](Caller& a) {
                    for (Loan* loan : {&a.borrow(), &a.borrow(), &a.borrow()}) a.give_back(*loan);
                    a.pause(1ms);
                    Loan& first = a.borrow();
                    a.pause(1ms);
                    a.use();
                    a.give_back(first);
                  },
                  {1ms,
                   [](Caller& b) {
                     Loan& first = b.borrow();
                     Loan& second = b.borrow();
                     b.give_back(first);
                     b.pause(2ms);
                     b.give_back(second);
                   }}}},
     {.text = "Seventy threads each borrow the one object, one after the other.",
      .callers = crowd({})},
     {.text = "Seventy threads each hold an object, all at once.",
      .setting = {.cap = 70},
      .callers = crowd(100ms)},
     {.text = "A gives back two objects, and takes two. Meanwhile B takes two and puts one back.",
      .needs = kPolicies,
      .setting = {.cap = 3, .tuning = {.min_idle = 2}},
      .callers = {[](Caller& a) {
        a.maintain();
        for (Loan* loan : {&a.borrow(), &a.borrow()}) a.give_back(*loan);
        a.start([](Caller& b) {  // a pause would let stats() empty the lanes
          Loan& first = b.borrow();
          b.borrow();
          b.give_back(first);
          b.hold(1ms);
        });
        a.borrow();
        a.use();
      }}}});

}  // namespace poolbook::scenarios
