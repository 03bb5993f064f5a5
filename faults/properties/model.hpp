/// @file
/// The model that every step's state machine compares a pool with: three numbers.
#pragma once

#include <rapidcheck.h>
#include <rapidcheck/state.h>

#include <cstddef>
#include <ostream>
#include <sstream>

#include "properties/cases.hpp"
#include "properties/harness.hpp"

/// The property tests. `poolbook check` runs them on any pool.
namespace poolbook::properties {

using namespace std::chrono_literals;

/// All that a pool is, seen from outside.
struct Model {
  std::size_t cap;          ///< How many may hold an object at once.
  std::size_t holding = 0;  ///< How many do.
  std::size_t waiting = 0;  ///< How many wait for one.

  /// Somebody asks.
  void acquire() { ++(holding < cap ? holding : waiting); }
  /// A loan ends. If anybody waits, one of them holds an object next.
  void release() { --(waiting > 0 ? waiting : holding); }
};

/// One thing to do to the pool, and to the model.
struct Command : rc::state::Command<Model, Harness> {
  /// Does it to the pool.
  virtual void act(Harness& harness) const = 0;

  /// Does it, and compares.
  void run(const Model& before, Harness& harness) const override {
    act(harness);
    const Model after = nextState(before);
    RC_ASSERT(harness.holding() == after.holding);
    RC_ASSERT(harness.waiting() == after.waiting);
  }
};

/// A command by which one of the holders ends its loan.
struct EndLoan : Command {
  std::size_t holder =
      *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, 4));  ///< Which one.

  /// How it does so.
  virtual void end(Caller& caller, Loan& loan) const = 0;

  /// Somebody must hold an object.
  void checkPreconditions(const Model& model) const override { RC_PRE(model.holding > 0); }
  /// However a loan ends, its slot comes back.
  void apply(Model& model) const override { model.release(); }
  /// Gives the order.
  void act(Harness& harness) const override {
    harness.end_loan(holder, [this](Caller& caller, Loan& loan) { end(caller, loan); });
  }
};

/// Generates a sequence of `Commands`, and runs it on a fresh pool beside `model`.
template <class... Commands>
void behaves_like(const Model& model, const Setting& setting) {
  const auto commands =
      *rc::state::gen::commands(model, rc::state::gen::execOneOfWithArgs<Commands...>());
  std::ostringstream text;
  if (model.cap == setting.cap) text << "cap " << model.cap << ": ";
  for (const auto& command : commands) {
    if (&command != &commands.front()) text << ", ";
    command->show(text);
  }
  try_case(text.str(), setting, 0, [&](Execution& execution) {
    Harness harness(execution);
    rc::state::runAll(commands, model, harness);
    harness.finish();
    execution.run_out();
  });
}

/// A cap from 1 to 3.
inline std::size_t any_cap() {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(1, 4));
}

}  // namespace poolbook::properties
