/// @file
/// Percentiles of any number of times, in fixed space.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "../clock.hpp"

namespace poolbook::detail {

/// Counts times in buckets: one for each tick below 16, then eight for each doubling.
class Histogram {
 public:
  void record(Duration time, std::uint64_t times = 1) {
    const auto ticks = static_cast<std::uint64_t>(std::max(time, Duration::zero()).count());
    counts_[bucket_of(ticks)] += times;
    total_ += times;
  }

  /// The top of the bucket that holds this percentile, or zero if nothing was recorded.
  Duration percentile(std::uint64_t percent) const {
    const std::uint64_t rank = (total_ * percent + 99) / 100;
    std::size_t bucket = 0;
    for (std::uint64_t seen = counts_[0]; seen < rank; seen += counts_[bucket]) ++bucket;
    return Duration(static_cast<Duration::rep>(top_of(bucket)));
  }

 private:
  static constexpr std::size_t per_doubling = 8;

  // A bucket is named by a time's four leading bits, and by how many bits follow them.
  static std::size_t bucket_of(std::uint64_t ticks) {
    const auto dropped = static_cast<std::size_t>(std::bit_width(ticks >> 4));
    return dropped * per_doubling + (ticks >> dropped);
  }

  static std::uint64_t top_of(std::size_t bucket) {
    const std::size_t dropped = std::max<std::size_t>(bucket / per_doubling, 1) - 1;
    const std::uint64_t leading = bucket - dropped * per_doubling;
    return ((leading + 1) << dropped) - 1;
  }

  std::array<std::uint64_t, 61 * per_doubling> counts_{};  // enough for 63 bits
  std::uint64_t total_ = 0;
};

}  // namespace poolbook::detail
