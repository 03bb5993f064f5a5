/// @file
/// A lab's plot as commands for gnuplot.
#pragma once

#include <filesystem>
#include <string>

#include "lab/findings.hpp"

namespace poolbook::lab {

/// A script, data included, that draws `plot` into the file `picture`. It relies on style.gp.
std::string gnuplot_script(const Plot& plot, const std::filesystem::path& picture);

}  // namespace poolbook::lab
