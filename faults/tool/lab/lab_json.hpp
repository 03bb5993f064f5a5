/// @file
/// Labs as JSON. Fields may be added in a later release, but none is renamed or removed.
#pragma once

#include <string>
#include <vector>

#include "lab/lab.hpp"

namespace poolbook::lab {

/// What `poolbook lab --json` prints.
std::string labs_json(const std::vector<Lab>& labs);

/// What `poolbook lab NAME --json` prints.
std::string lab_json(const Lab& lab, const Settings& settings,
                     const std::vector<Experiment>& experiments);

}  // namespace poolbook::lab
