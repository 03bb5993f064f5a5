/// @file
/// Tells a user what the compiler said, in the file's own terms.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/process.hpp"
#include "driver/pool_file.hpp"

namespace poolbook {

/// Throws MachineFault if the compiler failed because of the machine, as on a full disk.
void require_sound_machine(const Exit& compiler);

/// Throws NoVerdict with the cause of `failure`, the compiler's answer to `file` and `plugin`.
[[noreturn]] void reject_failed_build(const PoolFile& file, const std::filesystem::path& plugin,
                                      const Exit& failure);

/// The warnings in `output` that are about `sources`, one to a line, as "pool.hpp:3: what".
std::string warnings_in(const std::string& output,
                        const std::vector<std::filesystem::path>& sources);

}  // namespace poolbook
