/// @file
/// What is said of a pool in its author's own shape.
#pragma once

#include <string>

#include "protocol/results.hpp"
#include "report/text.hpp"

namespace poolbook::report {

/// "blocks", "times-out", "refuses", "grows" or "breaks".
const char* name_of(WhenFull habit);

/// Three lines: the class and how it is built, its calls, and what it does when full.
std::string recognised_text(const Recognised& pool);

/// The last step of the course, up to step 3, whose faults all hold in a whole check. 0 if none.
int step_reached(const Report& report);

/// For a whole check: which step the pool has reached, and what the next would fix. Then what could
/// not be checked, and what would allow that.
std::string standing_text(const Report& report);

}  // namespace poolbook::report
