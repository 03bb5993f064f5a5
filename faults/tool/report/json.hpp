/// @file
/// Results as JSON. Fields may be added in a later release, but none is renamed or removed.
#pragma once

#include <string>

#include "protocol/results.hpp"

namespace poolbook::report {

/// What `poolbook check --json` prints.
std::string json_text(const Report& report);

/// What `poolbook matrix --json` prints.
std::string json_text(const Matrix& matrix);

}  // namespace poolbook::report
