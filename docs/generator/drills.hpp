/// @file
/// Drills for the browser. theme/drill.js lets the reader pick the wrong line.
#pragma once

#include "generator/html.hpp"

namespace poolbook::book {

/// A few of `poolbook drill`'s pools, each with the checker's run of it. Throws if the checker
/// disagrees with a drill.
Html drills();

}  // namespace poolbook::book
