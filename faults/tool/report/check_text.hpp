/// @file
/// One pool's report for the terminal.
#pragma once

#include <string>

#include "protocol/results.hpp"
#include "report/text.hpp"

namespace poolbook::report {

/// What a check measured: "holds: 120 schedules, bound 2", or "breaks `bounded`".
std::string verdict_text(const Check& check);

/// What a property test measured.
std::string verdict_text(const Property& property);

/// A line for each check and property.
std::string checks_text(const Report& report, const Style& style);

/// The break to mend first: a required check's, else a property's, else null. With `any`, also that
/// of a check that is not required.
const Break* first_failure(const Report& report, bool any = false);

/// A pitfall's edits as the diff that mends it, at the reference's line numbers.
std::string fix_text(const Pitfall& pitfall, const Style& style);

}  // namespace poolbook::report
