/// @file
/// Everything that the book measures: each reference and each pitfall against its faults.
#pragma once

#include <string_view>
#include <vector>

#include "driver/pool_file.hpp"
#include "driver/token.hpp"
#include "protocol/fault.hpp"
#include "protocol/results.hpp"

namespace poolbook::book {

/// One pool against one fault.
struct Trial {
  PoolFile pool;                     ///< A reference, or a pitfall's copy of one.
  const Pitfall* pitfall = nullptr;  ///< Null for a reference.
  Check check;                       ///< Measured.
  bool showcase = false;             ///< Whether `poolbook explain` shows this one for the fault.

  /// Whether the fault breaks the pool.
  bool breaks() const { return check.verdict == Verdict::breaks; }
};

/// The references in the order of the steps, then the pitfalls.
using Evidence = std::vector<Trial>;

/// Runs the checker. Throws if a pitfall does not break.
Evidence gather_evidence();

/// The trials of the references against `fault`.
std::vector<const Trial*> references_against(const Evidence& evidence, std::string_view fault);

/// The trial that shows `fault` best. Throws if no fault is called so.
const Trial& showcase_of(const Evidence& evidence, std::string_view fault);

/// A run with no break, of a pool that holds.
struct Survival {
  std::string_view story;    ///< What the run is about.
  Token token;               ///< What repeats it.
  std::vector<Event> trace;  ///< The run.
};

/// Takes the pool of `holding` through the run that broke another pool, as closely as it can go.
Survival survive(const Trial& holding, const Break& model);

}  // namespace poolbook::book
