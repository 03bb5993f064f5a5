/// @file
/// A finding in words: its cause, its sentence and its hints.
#pragma once

#include "protocol/finding.hpp"

namespace poolbook::report {

/// What to tell a learner of `finding`, which was made from `record`.
Diagnosis diagnosis_of(const protocol::Finding& finding, const protocol::Record& record);

/// Shows the object that `finding` says is lost as "lost", from the call that lost it.
void mark_lost(protocol::Record& record, const protocol::Finding& finding);

}  // namespace poolbook::report
