/// @file
/// The measured parts of a lesson.
#pragma once

#include "generator/evidence.hpp"
#include "generator/html.hpp"

namespace poolbook::book {

/// What the reference of `step` changes in the one before.
Html step_diff(int step);

/// How the property of `step` fails on the pool before it, and holds on its own reference.
Html counterexample(const Evidence& evidence, int step);

}  // namespace poolbook::book
