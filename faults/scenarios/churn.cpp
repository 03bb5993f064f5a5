// No fault at all: the pool only has to lend the same objects over and over.
#include "check/scenario.hpp"

namespace poolbook::scenarios {

// Borrows `count` objects at once, holds them for `time`, and gives them back.
static Caller::Script takes(std::size_t count, Duration time = {}) {
  return [=](Caller& caller) {
    std::vector<Loan*> loans;
    while (loans.size() < count) loans.push_back(&caller.borrow());
    caller.pause(time);
    for (Loan* loan : loans) caller.give_back(*loan);
  };
}

// The audit then borrows them all again.
static Story fills(std::size_t cap) {
  return {"A borrows the whole of a larger pool, and gives it all back.",
          kAnyPool,
          {.cap = cap},
          {takes(cap)}};
}

const Fault kChurn(
    {.name = "churn",
     .order = 10,
     .from = 1,
     .story = "One caller borrows and gives back again and again, sometimes holding several.",
     .fix = "keep an idle list",
     .pitfall = "never-reuses"},
    {{.text = "A borrows and gives back, three times.",
      .needs = kAnyPool,
      .callers = {[](Caller& a) {
        for (int i = 0; i < 3; ++i) a.use();
      }}},
     {.text = "A holds two objects at once, gives both back, and does so again.",
      .needs = kAnyPool,
      .setting = {.cap = 2},
      .callers = {[](Caller& a) {
        const bool oldest_first =
            a.any_of({"A gives back the newer first", "A gives back the older first"}) == 1;
        for (int i = 0; i < 3; ++i) {
          Loan& older = a.borrow();
          Loan& newer = a.borrow();
          a.give_back(oldest_first ? older : newer);
          a.release(oldest_first ? newer : older);
        }
      }}},
     {.text = "A keeps one object while others come and go for a long time.",
      .needs = kAnyPool,
      .setting = {.cap = 4},
      .callers = {[](Caller& a) {
        Loan* kept = &a.borrow();
        for (int i = 0; i < 150; ++i) {
          Loan& next = a.borrow();
          if (i % 3 == 0) a.use();
          a.give_back(*std::exchange(kept, &next));
        }
        a.give_back(*kept);
      }}},
     {.text = "The pool is destroyed before it was ever full, or ever used.",
      .needs = kAnyPool,
      .setting = {.cap = 3, .audit = false},
      .callers = {[](Caller& a) {
        takes(a.any_of({"A borrows nothing", "A borrows one", "A borrows two"}))(a);
      }}},
     {.text = "A holds two objects for an hour; then they are idle for hours; then A asks again.",
      .needs = kAnyPool,
      .setting = {.cap = 3},
      .callers = {[](Caller& a) {
        takes(2, 61min)(a);
        a.pause(190min);
        a.use();
        a.pause(90s);
        takes(2)(a);
      }}},
     fills(5),
     fills(17),
     fills(65),
     fills(300)});

}  // namespace poolbook::scenarios
