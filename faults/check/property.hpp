/// @file
/// A runner's job for one property test.
///
/// A break ends the process, so shrinking goes on in the next one: the job lists the cases that are
/// known to fail, RapidCheck generates the same cases again, and those are answered from the list.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "check/stage.hpp"

namespace poolbook::check {

/// Runs one generated case, which `text` describes, on the schedule drawn from `seed`.
void try_case(const std::string& text, const Setting& setting, std::uint64_t seed,
              const std::function<void(Stage&)>& direct);

/// Does the journal's job for the property called `name`, and ends the process.
[[noreturn]] void check_property(const Plugin& plugin, std::string_view name);

}  // namespace poolbook::check
