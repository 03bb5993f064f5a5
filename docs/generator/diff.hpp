/// @file
/// What changes from one version of a pool to the next.
#pragma once

#include "generator/source.hpp"
#include "protocol/results.hpp"

namespace poolbook::book {

/// The changes that turn `before` into `after`, with the lines around them. It runs `diff`.
Lines diff(const Lines& before, const Lines& after);

/// The changes that mend a pitfall.
Lines mending(const Pitfall& pitfall);

}  // namespace poolbook::book
