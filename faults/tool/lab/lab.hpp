/// @file
/// The labs. Each runs the real pools in virtual time, to measure what one policy buys.
#pragma once

#include <string_view>
#include <vector>

#include "lab/findings.hpp"
#include "lab/flag.hpp"

/// Workloads in virtual time.
namespace poolbook::lab {

/// One lab.
struct Lab {
  std::string_view name;      ///< As typed.
  std::string_view summary;   ///< Its subject, in a few words.
  std::string_view question;  ///< What to predict before reading on.
  std::vector<Flag> flags;    ///< The numbers that it takes.
  /// Measures. Throws std::invalid_argument if the flags together ask for too much.
  std::vector<Experiment> (*run)(const Settings&);
};

/// Every lab, in the order to take them.
const std::vector<Lab>& labs();

Lab portal_lab();      ///< No pool, then steps 1 to 4, under a rush of pages.
Lab sizing_lab();      ///< The cap.
Lab order_lab();       ///< LIFO and FIFO.
Lab warmup_lab();      ///< Warm-up and the creation limit.
Lab lifetime_lab();    ///< The maximum lifetime and its jitter.
Lab validation_lab();  ///< The ways to find a dead object.
Lab fairness_lab();    ///< Hand-off, barging and priority.

}  // namespace poolbook::lab
