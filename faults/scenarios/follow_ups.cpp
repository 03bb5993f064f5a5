// What an interview asks of a pool in its own shape, and no step does. These run only by name.
#include "check/other_calls.hpp"
#include "check/scenario.hpp"

namespace poolbook::scenarios {
namespace {

// Borrows, and holds the object while it dies.
void holds_as_it_dies(Caller& caller) {
  Loan& loan = caller.borrow();
  caller.kill(loan, Failure::quietly);
  caller.hold(10ms);
  caller.give_back(loan);
}

void asks_for_overdue(Caller& /*caller*/) { count_overdue(5min); }

// The pool is judged when nobody can run, so the time has to end in such a moment.
void stays_away(Caller& caller) {
  caller.pause(4min);
  caller.pause(1ms);
}

constexpr Setting expiring(std::size_t cap) {
  return {.cap = cap, .tuning = {.idle_timeout = 1min}, .policies = true};
}

constexpr Setting kInOrder{.tuning = {.in_order = true}, .policies = true};

}  // namespace

const Fault kOverdueLoans(
    {.name = "overdue-loans",
     .order = 3010,
     .from = kByName,
     .story = "Somebody asks how many loans have lasted too long.",
     .fix = "note when each loan began"},
    {{.text = "A holds an object for ten minutes. B asks for loans older than five, at minutes 1, "
              "7 and 13.",
      .setting = {.policies = true},
      .callers = {uses(10min),
                  {1min,
                   [](Caller& b) {
                     for (int i = 0; i < 3; ++i) {
                       count_overdue(5min);
                       b.pause(6min);
                     }
                   }}}},
     {.text =
          "B waits ten minutes for A's object. A minute later C asks for loans older than five.",
      .setting = {.policies = true},
      .callers = {uses(10min), {1ms, uses(10min)}, {11min, asks_for_overdue}}},
     {.text = "A, B and C borrow at minutes 0, 2 and 7. At 8, D asks for loans older than five.",
      .setting = {.cap = 3, .policies = true},
      .callers = {uses(20min), {2min, uses(20min)}, {7min, uses(20min)}, {8min, asks_for_overdue}}},
     {.text = "B asks for overdue loans just as A gives one back.",
      .setting = {.policies = true},
      .callers = {uses(10min), {10min, asks_for_overdue}}},
     {.text = "B finds A's loan overdue, and then asks for an object.",
      .setting = {.policies = true},
      .callers = {uses(10min),
                  {7min,
                   [](Caller& b) {
                     count_overdue(5min);
                     count_overdue(5min);
                     b.use();
                   }}}}},
    kOverdue);

const Fault kDroppedConnection(
    {.name = "dropped-connection",
     .order = 3020,
     .from = kByName,
     .story = "An object dies, and only poolbook::ping() can tell.",
     .fix = "ping before lending"},
    {{.text = "The only object dies while it is idle; A asks again.", .callers = {[](Caller& a) {
                                                                        a.use();
                                                                        a.kill_idle(
                                                                            Failure::quietly);
                                                                        a.use();
                                                                      }}},
     {.text = "The only object dies in A's hands; B waits for it.",
      .callers = {holds_as_it_dies, {1ms, uses()}}},
     {.text = "Of three idle objects two or all are dead; A asks.",
      .setting = {.cap = 3},
      .callers = {[](Caller& a) {
        const std::array loans{&a.borrow(), &a.borrow(), &a.borrow()};
        const std::size_t healthy = a.any_of({"#1 lives", "#2 lives", "#3 lives", "none lives"});
        for (Loan* loan : loans) a.give_back(*loan);
        for (std::size_t i = 0; i < loans.size(); ++i) {
          if (i != healthy) a.kill(*loans[i], Failure::quietly);
        }
        a.use();
      }}},
     {.text = "The only object dies while it is idle; A and B ask at once.",
      .callers = {[](Caller& a) {
                    a.use();
                    a.kill_idle(Failure::quietly);
                    a.pause(1ms);
                    a.use(1ms);
                  },
                  {1ms, uses(1ms)}}},
     {.text = "B and C wait. A's object dies, and making its replacement throws.",
      .callers = {[](Caller& a) {
                    Loan& loan = a.borrow();
                    a.kill(loan, Failure::quietly);
                    a.backend().fail_make(1, Failure::by_exception);
                    a.hold(10ms);
                    a.give_back(loan);
                  },
                  {1ms, uses(5ms)},
                  {2ms, uses(5ms)}}}},
    kWatched);

const Fault kAsksAfterClose(
    {.name = "asks-after-close",
     .order = 3030,
     .from = kByName,
     .story = "A caller asks once the pool has been closed.",
     .fix = "test the flag first"},
    {{.text = "An object is idle. A closes the pool, and then asks for one.",
      .setting = {.policies = true},
      .callers = {[](Caller& a) {
        a.use();
        a.close();
        a.use();
      }}}},
    kClose);

const Fault kQueueJumping(
    {.name = "queue-jumping",
     .order = 3040,
     .from = kByName,
     .story = "A caller asks while others are waiting.",
     .fix = "keep a queue"},
    {{.text = "B waits. A gives back, and asks again at once.",
      .setting = kInOrder,
      .callers = {[](Caller& a) {
                    a.use(10ms);
                    a.use(1ms);
                  },
                  {1ms, uses(1ms)}}},
     {.text = "B and then C wait for the object that A holds.",
      .setting = {.spurious = true, .tuning = {.in_order = true}, .policies = true},
      .callers = {uses(10ms), {1ms, uses(1ms)}, {2ms, uses(1ms)}}},
     {.text = "B, C and D wait for the object that A holds, and B gives up.",
      .needs = kCap | kTimeout,
      .setting = kInOrder,
      .callers = {uses(50ms), {1ms, uses(1ms, 10ms)}, {2ms, uses(1ms)}, {3ms, uses(1ms)}}}});

const Fault kIdleExpiry({.name = "idle-expiry",
                         .order = 3050,
                         .from = kByName,
                         .story = "Objects are idle for longer than a minute, or not quite.",
                         .fix = "a thread destroys what has been idle too long"},
                        {{.text = "A gives the only object back, and nobody asks for four minutes.",
                          .setting = expiring(1),
                          .callers = {[](Caller& a) {
                            a.use();
                            stays_away(a);
                          }}},
                         {.text = "A holds the only object for 170 seconds, and then it is idle.",
                          .setting = expiring(1),
                          .callers = {[](Caller& a) {
                            a.use(170s);
                            stays_away(a);
                          }}},
                         {.text = "Two objects are idle. A uses one of them every 40 seconds.",
                          .setting = expiring(2),
                          .callers = {[](Caller& a) {
                            for (Loan* loan : {&a.borrow(), &a.borrow()}) a.give_back(*loan);
                            for (int i = 0; i < 6; ++i) {
                              a.pause(40s);
                              a.use();
                            }
                          }}},
                         {.text = "A asks for the idle object just as it expires.",
                          .setting = expiring(1),
                          .callers = {[](Caller& a) {
                            a.use();
                            a.pause(a.any_of({"after one minute", "after two"}) == 0 ? 1min : 2min);
                            a.use(1ms);
                          }}}},
                        kWatched);

}  // namespace poolbook::scenarios
