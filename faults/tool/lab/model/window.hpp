/// @file
/// A stretch of virtual time, and plots of what happened in it.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "lab/findings.hpp"
#include "sim/engine.hpp"

namespace poolbook::lab {

/// A stretch of a run. The default is all of it.
struct Window {
  sim::Duration begin{};            ///< Its first moment.
  sim::Duration end = sim::kNever;  ///< The first moment after it.
};

/// Cuts `window` into equal slices, and plots the `height` of each against the time at which it
/// ends, so that no effect shows before its cause. Time counts in `unit` from the window's start.
Series over_time(std::string name, Window window, sim::Duration unit,
                 const std::function<double(Window)>& height);

}  // namespace poolbook::lab
