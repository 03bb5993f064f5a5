// The server closes a connection, and the pool is the last to know.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

const Registration kDeadObject({
    .info =
        {.name = "dead-object",
         .order = 120,
         .from = 4,
         .story = "An object dies while held or while idle. validate then says false, or throws.",
         .fix = "validate before lending",
         .pitfall = "validates-only-on-return",
         .hints =
             {{Invariant::clean,
               {"The object was fine when it came back. Is it still?",
                "Validate inside acquire(), just before lending. If that fails or throws, destroy "
                "the object and try the next.",
                "while (auto object = take_idle()) {\n  if (healthy(*object)) return Lease(this, "
                "std::move(object));\n}\n// none left: make one"}},
              {Invariant::reused,
               {"The first idle object was dead. Was it the only one?",
                "Go through the idle objects until one is healthy. Make a new one only when none "
                "is left.",
                "while (auto object = take_idle()) { ... }  // while, not if"}},
              {{},
               {"When you throw an object away, what becomes of its slot, and who hears of that?",
                "Treat a throw from validate as false. Destroy the object first; then use its slot "
                "yourself, or free it and wake a waiter.",
                "bool healthy(T& object) noexcept {\n  try { return lifecycle.validate(object); } "
                "catch (...) { return false; }\n}"}}}},
    .runs =
        {
            {.story = "The only object dies while it is idle; A asks again.",
             .steps = {1},
             .callers = {[](Caller& a) {
               a.use();
               a.kill_idle(a.any_mishap(Hook::validate));
               a.use();
             }}},
            {.story = "The only object dies in A's hands, several times over.",
             .steps = {1},
             .callers = {[](Caller& a) {
               const Mishap how = a.any_mishap(Hook::validate);
               for (int i = 0; i < 3; ++i) {
                 Loan& loan = a.borrow();
                 a.kill(loan, how);
                 a.give_back(loan);
               }
             }}},
            {.story = "Of four idle objects three are dead; A asks.",
             .steps = {4},
             .setting = {.cap = 4},
             .callers = {[](Caller& a) {
               const std::array loans{&a.borrow(), &a.borrow(), &a.borrow(), &a.borrow()};
               const std::size_t healthy =
                   a.any_of({"#1 lives", "#2 lives", "#3 lives", "#4 lives", "none lives"});
               for (Loan* loan : loans) a.give_back(*loan);
               for (std::size_t i = 0; i < loans.size(); ++i) {
                 if (i != healthy) a.kill(*loans[i], Mishap::quietly);
               }
               a.use();
             }}},
            {.story = "The only object dies in A's hands; B waits for it.",
             .steps = {4},
             .callers = {[](Caller& a) {
                           a.kill(a.borrow(), a.any_mishap(Hook::validate));
                           a.hold(10ms);
                         },
                         {1ms, uses()}}},
            {.story = "The only object dies while it is idle; A and B ask at once.",
             .steps = {4},
             .callers = {[](Caller& a) {
                           a.use();
                           a.kill_idle(Mishap::quietly);
                           a.pause(1ms);
                           a.use(1ms);
                         },
                         {1ms, uses(1ms)}}},
            {.story = "B and C wait. A gives back two dead objects in a row.",
             .steps = {4},
             .setting = {.cap = 2},
             .callers = {[](Caller& a) {
                           for (Loan* loan : {&a.borrow(), &a.borrow()})
                             a.kill(*loan, Mishap::quietly);
                           a.hold(10ms);
                         },
                         {1ms, uses(5ms)},
                         {2ms, uses(10ms)}}},
            {.story = "The only object dies while it is idle; A tries once.",
             .steps = {4},
             .callers = {[](Caller& a) {
               a.use();
               a.kill_idle(Mishap::quietly);
               a.use({}, 0ms);
             }}},
            {.story = "Two idle objects die; A and B ask at once.",
             .steps = {4},
             .setting = {.cap = 2},
             .callers = {[](Caller& a) {
                           for (Loan* loan : {&a.borrow(), &a.borrow()}) a.give_back(*loan);
                           a.kill_idle(Mishap::quietly);
                           a.pause(1ms);
                           a.use(1ms);
                         },
                         {1ms, uses(2ms)}}},
        },
});

}  // namespace poolbook::scenarios
