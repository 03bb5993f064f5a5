/// @file
/// Tells a user why a file gets no verdict, in the file's own terms.
#pragma once

#include <filesystem>
#include <stop_token>

#include "base/process.hpp"
#include "driver/pool_file.hpp"

namespace poolbook {

/// Throws NoVerdict with the cause of `failure`, the compiler's answer to `file` and `plugin`.
[[noreturn]] void reject_failed_build(const PoolFile& file, const std::filesystem::path& plugin,
                                      const Exit& failure, const std::stop_token& stop);

/// Throws NoVerdict if `library` calls something that would bypass the simulator.
void reject_real_system_calls(const PoolFile& file, const std::filesystem::path& library,
                              const std::stop_token& stop);

}  // namespace poolbook
