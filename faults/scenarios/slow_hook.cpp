// One hook takes a second. Callers that need some other object must not notice.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

// Pools differ in when they run each hook, so A goes through every path that may have it.
static void meets_a_slow_hook(Caller& a) {
  enum Way { on_return, on_idle, resetting, died_held, died_idle, reset_threw, replacing };
  constexpr std::array kHooks{Hook::validate, Hook::validate, Hook::reset, Hook::destroy,
                              Hook::destroy,  Hook::destroy,  Hook::make};
  const std::size_t way = a.any_of(
      {"validate stalls, on return or after", "validate stalls on an idle object", "reset stalls",
       "a destructor stalls, after a death in use", "a destructor stalls, after a death while idle",
       "a destructor stalls, after a failed reset", "make stalls on a replacement"});
  Loan& loan = a.borrow();
  if (way == died_held) a.kill(loan, Failure::quietly);
  if (way == reset_threw) a.soil(loan, Failure::by_exception);
  if (way != on_idle) a.backend().stall(kHooks[way], 1s);
  a.give_back(loan);
  if (way == on_idle) a.backend().stall(kHooks[way], 1s);
  if (way == died_idle || way == replacing) a.force_make();
  a.use(5ms);
}

const Fault kSlowHook(
    {.name = "slow-hook",
     .order = 150,
     .from = 4,
     .part = 4,
     .story = "make, validate, reset or a destructor stalls, while other callers need other "
              "objects.",
     .fix = "no hook under the lock",
     .pitfall = "make-under-lock"},
    {{.text = "A's make stalls; B asks for the other slot.",
      .setting = {.cap = 2},
      .callers = {[](Caller& a) {
                    a.force_make();
                    a.backend().stall(Hook::make, 1s);
                    a.use();
                  },
                  {1ms, uses()}}},
     {.text = "B's make stalls; A gives its object back, and borrows again.",
      .setting = {.cap = 2},
      .callers = {[](Caller& a) {
                    a.use(10ms);
                    a.use();
                  },
                  {1ms,
                   [](Caller& b) {
                     b.force_make();
                     b.backend().stall(Hook::make, 1s);
                     b.use();
                   }}}},
     {.text = "A hook stalls for A; B asks for the other slot.",
      .needs = kCap | kHooks | kTimeout,
      .setting = {.cap = 2},
      .callers = {meets_a_slow_hook, {1ms, uses()}}},
     {.text = "A hook stalls on the only slot; B gives up in time, and C waits on.",
      .needs = kCap | kHooks | kTimeout,
      .callers = {meets_a_slow_hook, {1ms, uses({}, 20ms)}, {2ms, uses(5ms)}}},
     {.text = "A's own make or validate takes longer than its timeout.",
      .needs = kCap | kHooks | kTimeout,
      .callers = {[](Caller& a) {
        a.use();
        const bool making = a.any_of({"make stalls", "validate stalls"}) == 0;
        if (making) a.force_make();
        a.backend().stall(making ? Hook::make : Hook::validate, 1s);
        a.use({}, 10ms);
      }}},
     {.text = "C waits. A hook stalls on A's object, and then B gives back the other.",
      .needs = kCap | kHooks | kTimeout,
      .setting = {.cap = 2},
      .callers = {[](Caller& a) {
                    Loan& loan = a.borrow();
                    a.hold(10ms);
                    const auto hook = static_cast<Hook>(a.any_of(
                        {"make stalls", "validate stalls", "reset stalls", "a destructor stalls"}));
                    if (hook == Hook::make || hook == Hook::destroy)
                      a.soil(loan, Failure::by_exception);
                    a.backend().stall(hook, 1s);
                  },
                  {1ms,
                   [](Caller& b) {
                     b.use(20ms);
                     b.use();
                   }},
                  {2ms, uses(5ms)}}}},
    kWatched);

}  // namespace poolbook::scenarios
