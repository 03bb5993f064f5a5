/// @file
/// Turns a pool file into a library that a runner can load.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <stop_token>
#include <vector>

#include "driver/pool_file.hpp"
#include "protocol/recognised.hpp"

namespace poolbook {

/// The largest pool file that is accepted.
inline constexpr std::uintmax_t kLargestPoolFile = 1 << 20;

/// A pool, compiled against the simulator.
struct CompiledPool {
  PoolFile file;                               ///< What it was compiled from.
  std::filesystem::path library;               ///< In the cache.
  std::vector<std::filesystem::path> sources;  ///< The file, then its own headers. All absolute.
  std::vector<std::string> warnings = {};      ///< What the compiler warns of in them.
  std::optional<Recognised> recognised = {};   ///< If it has its author's own shape.

  /// What it offers.
  Capabilities capabilities() const {
    return recognised ? recognised->habits.capabilities : file.capabilities();
  }
};

/// Compiles `file`, unless it is in the cache. Throws NoVerdict, with the cause, or Cancelled.
CompiledPool compile(const PoolFile& file, const std::stop_token& stop = {});

/// Throws NoVerdict, with the cause, unless each of its files can be a pool file.
void check_files(const PoolFile& file);

/// A source that poolbook writes around a pool's files.
struct Unit {
  std::string text;                     ///< C++.
  std::vector<std::string> flags = {};  ///< For the compiler.
  bool survey =
      false;  ///< It is only read, never run. Its `warnings` are the compiler's own lines.
  std::vector<std::string> listing = {};  ///< If any: flags for a second pass, which adds to those.
};

/// Compiles `unit`, unless it is in the cache.
CompiledPool compile_unit(const PoolFile& file, const Unit& unit, const std::stop_token& stop);

}  // namespace poolbook
