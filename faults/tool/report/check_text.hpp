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

/// A line for each required check and property, and one for all the others.
std::string checks_text(const Report& report, const Style& style);

/// In one sentence, how much was searched for the required checks that hold.
std::string search_text(const Report& report);

/// The required checks and properties that break besides `shown`, in one sentence or none.
std::string other_breaks_text(const Report& report, const Break& shown);

/// The compiler's warnings, and the advice.
std::string advice_text(const Report& report, const Style& style);

/// The break to mend first, among those of required checks and then properties: the first whose
/// cause is known, else the first, else null. With `any`, checks that are not required count too.
const Break* first_failure(const Report& report, bool any = false);

/// The fault or property in which `failure` was found.
std::string fault_of(const Break& failure);

/// A pitfall's edits as the diff that mends it, at the reference's line numbers.
std::string fix_text(const Pitfall& pitfall, const Style& style);

}  // namespace poolbook::report
