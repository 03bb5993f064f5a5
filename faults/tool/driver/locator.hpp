/// @file
/// Finds the source lines of addresses in a compiled pool.
#pragma once

#include <cstdint>
#include <map>
#include <stop_token>
#include <vector>

#include "driver/compile.hpp"
#include "protocol/journal.hpp"
#include "protocol/results.hpp"

namespace poolbook {

/// Knows the lines of one batch of addresses, which it looks up with a single call of addr2line.
class Locator {
 public:
  /// Looks up every address in `batch`.
  Locator(const CompiledPool& pool, const std::vector<const journal::Frames*>& batch,
          const std::stop_token& stop);

  /// The first of `frames` that lies in the pool's own sources. A lone brace is a last resort.
  Location find(const journal::Frames& frames) const;

 private:
  std::map<std::uint32_t, Location> lines_;
};

}  // namespace poolbook
