/// @file
/// Turns a pool file into a library that a runner can load.
#pragma once

#include <cstdint>
#include <filesystem>
#include <stop_token>
#include <vector>

#include "driver/pool_file.hpp"

namespace poolbook {

/// The largest pool file that is accepted.
inline constexpr std::uintmax_t kLargestPoolFile = 1 << 20;

/// A pool, compiled against the simulator.
struct CompiledPool {
  PoolFile file;                               ///< What it was compiled from.
  std::filesystem::path library;               ///< In the cache.
  std::vector<std::filesystem::path> sources;  ///< The file, then its own headers. All absolute.
  std::vector<std::string> warnings = {};      ///< What the compiler warns of in them.
};

/// Compiles `file`, unless it is in the cache. Throws NoVerdict, with the cause, or Cancelled.
CompiledPool compile(const PoolFile& file, const std::stop_token& stop = {});

}  // namespace poolbook
