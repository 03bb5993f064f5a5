/// @file
/// More threads, loans and disturbances than the systematic search can afford, drawn at random.
#pragma once

#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "properties/model.hpp"

namespace poolbook::properties {

/// One thing that a caller of a workload does.
struct Action {
  int from;              ///< The first step that must survive it.
  const char* name;      ///< As in a counterexample.
  void (*run)(Caller&);  ///< Does it. No loan is left over, so no workload can deadlock.
};

/// Borrows, lets `mistreat` loose on the loan, and gives back.
inline void with_loan(Caller& caller, void (*mistreat)(Caller&, Loan&)) {
  Loan& loan = caller.borrow();
  mistreat(caller, loan);
  caller.give_back(loan);
}

/// Every action, simplest first, because shrinking moves towards the front.
inline constexpr std::array<Action, 13> kActions{{
    {1, "use", [](Caller& c) { c.use(); }},
    {1, "hold", [](Caller& c) { c.use(5ms); }},
    {1, "pause", [](Caller& c) { c.pause(5ms); }},
    {3, "release null", [](Caller& c) { c.release_null(); }},
    {4, "try once", [](Caller& c) { c.use(5ms, 0ms); }},
    {4, "wait 5 ms", [](Caller& c) { c.use(10ms, 5ms); }},
    {4, "stats", [](Caller& c) { c.read_stats(); }},
    {4, "throw", [](Caller& c) { c.abandon(c.borrow(), true); }},
    {4, "soil", [](Caller& c) { with_loan(c, [](Caller& me, Loan& loan) { me.soil(loan); }); }},
    {4, "break reset",
     [](Caller& c) {
       with_loan(c, [](Caller& me, Loan& loan) { me.soil(loan, me.any_failure(Hook::reset)); });
     }},
    {4, "kill",
     [](Caller& c) {
       with_loan(c, [](Caller& me, Loan& loan) { me.kill(loan, me.any_failure(Hook::validate)); });
     }},
    {4, "fail a make", [](Caller& c) { c.backend().fail_make(1, c.any_failure(Hook::make)); }},
    {4, "stall a hook",
     [](Caller& c) {
       c.backend().stall(static_cast<Hook>(c.any_of({"make", "validate", "reset", "destroy"})),
                         5ms);
     }},
}};

/// Up to 7 callers with up to 5 actions each, on a cap of up to 4, keep every invariant.
inline void workload(const Step& step) {
  const auto below = [](std::size_t limit) {
    return rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, limit));
  };
  std::size_t actions = 0;
  for (const Action& action : kActions) actions += step.must_survive(action.from) ? 1 : 0;
  const auto script =
      rc::gen::resize(5, rc::gen::container<std::vector<std::size_t>>(below(actions)));
  const auto scripts =
      *rc::gen::resize(7, rc::gen::container<std::vector<std::vector<std::size_t>>>(script));
  const std::size_t cap = 1 + *below(4);
  const std::uint64_t schedule = *below(1 << 16);

  std::string text = fmt::format("cap {}, schedule {}", cap, schedule);
  char name = 'A';
  for (const auto& steps : scripts) {
    text += fmt::format("; {}:", name++);
    for (const std::size_t& action : steps)
      text += fmt::format("{} {}", &action == steps.data() ? "" : ",", kActions[action].name);
  }
  try_case(text, {.cap = cap, .strict_cap = true, .spurious = true}, schedule,
           [&scripts](Execution& execution) {
             for (const auto& steps : scripts) {
               execution.start([&steps](Caller& caller) {
                 for (const std::size_t action : steps) kActions[action].run(caller);
               });
             }
           });
}

}  // namespace poolbook::properties
