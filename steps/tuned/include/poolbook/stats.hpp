/// @file
/// The tuned pool's metrics.
#pragma once

#include <cstddef>
#include <cstdint>

#include "clock.hpp"

namespace poolbook {

/// A pool at one moment, and its totals since it was constructed.
struct Stats {
  std::size_t idle = 0;      ///< Objects ready to lend.
  std::size_t borrowed = 0;  ///< Slots taken by callers. One that upkeep holds is not counted.
  std::size_t waiting = 0;  ///< Callers waiting for a slot. Often above zero: the cap is too small.
  std::size_t making = 0;   ///< Objects being made.

  std::uint64_t creations = 0;            ///< Objects made. Rising under steady load: churn.
  std::uint64_t creation_failures = 0;    ///< Calls of `make` that threw or returned null.
  std::uint64_t destructions = 0;         ///< Objects destroyed, for any reason.
  std::uint64_t validation_failures = 0;  ///< Of those: failed `validate` or `looks_alive`.
  std::uint64_t reset_failures = 0;       ///< Of those: `reset` threw.
  std::uint64_t expirations = 0;          ///< Of those: reached the end of their lifetime.
  std::uint64_t idle_evictions = 0;       ///< Of those: reached the idle timeout.
  std::uint64_t destroy_failures = 0;     ///< Calls of `destroy` that threw.
  std::uint64_t timeouts = 0;             ///< Calls that ended in a TimeoutError.
  std::uint64_t leaks = 0;                ///< Loans reported as held too long.

  /// The median wait for a slot, rounded up by at most an eighth. A caller served at once counts as
  /// zero, one that timed out counts in full, and time in a caller's own hooks does not count.
  Duration wait_p50{};
  Duration wait_p99{};  ///< The 99th percentile of the same waits.

  Duration age_min{};  ///< The age of the youngest object, idle or borrowed. Zero if there is none.
  Duration age_p50{};  ///< The median age.
  Duration age_max{};  ///< The age of the oldest object.
};

}  // namespace poolbook
