/// @file
/// A runner's job for one property test.
///
/// A break ends the process, so shrinking goes on in the next one: the job lists the cases that are
/// known to fail, RapidCheck generates the same cases again, and those are answered from the list.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "check/execution.hpp"

namespace poolbook::properties {

using namespace check;

/// Runs one generated case, which `text` describes, on the schedule drawn from `seed`.
void try_case(const std::string& text, const Setting& setting, std::uint64_t seed,
              const std::function<void(Execution&)>& direct);

/// Does the journal's job for a property, and ends the process.
[[noreturn]] void check_property(const Session& session);

}  // namespace poolbook::properties
