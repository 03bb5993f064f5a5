/// @file
/// The matrix, and cuts through it.
#pragma once

#include "generator/evidence.hpp"
#include "generator/html.hpp"

namespace poolbook::book {

/// Faults by steps, with a key. Each cell links to its run.
Html matrix(const Evidence& evidence);

/// One fault's row.
Html matrix_row(const Evidence& evidence, const FaultInfo& fault);

/// The faults that break the reference of `step`, with how.
Html still_breaks(const Evidence& evidence, int step);

/// The faults that `step` is the first to survive, with their stories.
Html faults_from(int step);

}  // namespace poolbook::book
