/// @file
/// The measured parts of an invariant's page, and the index of them all.
#pragma once

#include <map>
#include <vector>

#include "generator/evidence.hpp"
#include "generator/html.hpp"
#include "generator/tags.hpp"

namespace poolbook::book {

/// Each step's tags.
using Keepers = std::map<int, std::vector<Keeper>>;

/// Throws, naming it, if an invariant is tagged in none of the four steps, or if no run breaks it.
void require_code_and_check(const Keepers& keepers, const Evidence& evidence);

/// Every invariant with its statement, and the steps whose code is tagged with it.
Html invariant_index(const Keepers& keepers);

/// Step by step, the code that keeps `invariant`, and what still breaks it there.
Html keeping_code(const Keepers& keepers, const Evidence& evidence, Invariant invariant);

/// The faults that were seen to break `invariant`, with links to the runs.
Html attacks(const Evidence& evidence, Invariant invariant);

/// The checker's rules for `invariant`, and the tests that prove that they can fail.
Html checks(const Evidence& evidence, Invariant invariant);

}  // namespace poolbook::book
