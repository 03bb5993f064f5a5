/// @file
/// Measures which step fixes which fault.
#pragma once

#include "driver/run.hpp"
#include "protocol/results.hpp"

namespace poolbook {

/// Runs `request` on the four references, and on the pitfall of each headline fault that breaks
/// none of them.
Matrix measure_matrix(const Request& request = {});

/// The run that shows a fault best.
struct Showcase {
  PoolFile pool;                     ///< The last reference that it breaks, or else its pitfall.
  const Pitfall* pitfall = nullptr;  ///< Null for a reference.
  Check check;                       ///< Measured.
};

/// Finds the showcase of `fault`. Throws NoVerdict if no fault is called so.
Showcase showcase(const std::string& fault, Request request = {});

}  // namespace poolbook
