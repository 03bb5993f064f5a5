/// @file
/// Step 1's property: in any order of acquires and releases, objects are reused and never shared.
#pragma once

#include <cstdint>

#include "properties/model.hpp"

namespace poolbook::properties {

/// @cond
// [property]
struct Acquire : Command {
  void apply(Model& model) const override { model.acquire(); }
  void act(Harness& harness) const override { harness.acquire(); }
  void show(std::ostream& out) const override { out << "acquire"; }
};

struct Release : EndLoan {
  void end(Caller& caller, Loan& loan) const override { caller.give_back(loan); }
  void show(std::ostream& out) const override { out << "release"; }
};

// There is no cap, and one caller at a time.
inline void step1_model() { behaves_like<Acquire, Release>({.cap = SIZE_MAX}, {.in_turns = true}); }
// [property]
/// @endcond

}  // namespace poolbook::properties
