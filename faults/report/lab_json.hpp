/// @file
/// Labs as JSON. Fields may be added in a later release, but none is renamed or removed.
#pragma once

#include <string>
#include <vector>

#include "lab/lab.hpp"

namespace poolbook::report {

/// What `poolbook lab --json` prints.
std::string labs_json(const std::vector<lab::Lab>& labs);

/// What `poolbook lab NAME --json` prints.
std::string lab_json(const lab::Lab& lab, const lab::Settings& settings,
                     const std::vector<lab::Experiment>& experiments);

}  // namespace poolbook::report
