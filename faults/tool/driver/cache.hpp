/// @file
/// Files of the cache. Any may be damaged or deleted at any time, and that is no pool's fault.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace poolbook {

/// The bytes of a file that we have just had made. Throws MachineFault if it cannot be read.
std::string read_ours(const std::filesystem::path& file);

/// Writes `bytes`, and their digest after them. A library still loads with that at its end.
void write_sealed(const std::filesystem::path& file, const std::string& bytes);

/// What write_sealed() was given, unless `file` is missing or has been damaged since.
std::optional<std::string> read_sealed(const std::filesystem::path& file);

/// Deletes whatever in `folder` has been neither written nor touched for a week.
void prune(const std::filesystem::path& folder);

/// Saves `file` from prune() for another week.
void touch(const std::filesystem::path& file);

}  // namespace poolbook
