/// @file
/// Plots drawn in plain characters.
#pragma once

#include <string>
#include <vector>

#include "lab/findings.hpp"
#include "report/text.hpp"

namespace poolbook::lab {

/// `plot` within report::kWidth columns. Each series has a mark of its own, so it needs no colour.
std::string plot_text(const Plot& plot, const report::Style& style);

/// What a plot's axes must span. The y axis starts at zero, and so does x unless the plot has
/// lines.
struct Extent {
  double left;   ///< The least x.
  double right;  ///< The greatest.
  double top;    ///< The greatest y.
};

/// The extent of every point, and of the landmark.
Extent extent_of(const Plot& plot);

/// "wait (ms)".
std::string axis_label(const Quantity& quantity);

/// How many decimals to show of figures that stand together: none if all are whole.
int decimals_for(const std::vector<double>& values);

}  // namespace poolbook::lab
