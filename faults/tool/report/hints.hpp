/// @file
/// Help with each kind of mistake.
#pragma once

#include <array>
#include <string_view>

#include "protocol/finding.hpp"

namespace poolbook::report {

/// A question, the idea, and the shape of the code. All are empty if `proof` has no hints.
std::array<std::string_view, 3> hints_for(protocol::Proof proof);

}  // namespace poolbook::report
