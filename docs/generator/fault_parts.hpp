/// @file
/// The measured parts of a fault's page.
#pragma once

#include "generator/evidence.hpp"
#include "generator/html.hpp"

namespace poolbook::book {

/// The run that shows `fault` best, and the command that repeats it.
Html best_run(const Evidence& evidence, const FaultInfo& fault);

/// The idea of the fix, and the lines that carry it out.
Html fix(const Evidence& evidence, const FaultInfo& fault);

/// Each pitfall of `fault`: the change that mends it, and its run.
Html near_misses(const Evidence& evidence, const FaultInfo& fault);

/// What was searched for each reference, and one run of it. A break has its fix beside it.
Html runs_by_step(const Evidence& evidence, const FaultInfo& fault);

}  // namespace poolbook::book
