/// @file
/// Saves compiling the same parts of the standard library again for each pool.
#pragma once

#include <filesystem>
#include <stop_token>

namespace poolbook {

/// A precompiled header to include ahead of `source`. It holds only headers that `source` opens
/// with, so it hides no missing include. The first call on a machine for each set of them takes
/// seconds.
std::filesystem::path precompiled_for(const std::filesystem::path& source,
                                      const std::stop_token& stop = {});

/// The same with all those headers, for a file that need not show that it compiles by itself.
std::filesystem::path precompiled_for_any(const std::stop_token& stop = {});

/// An object file of common_definitions(), instrumented like a pool's own. `header` is a
/// precompiled one.
std::filesystem::path common_object(const std::filesystem::path& header,
                                    const std::stop_token& stop = {});

/// Throws MachineFault if `header` has been damaged, and has precompiled_for() make it again. This
/// reads all of it, so ask only before a pool is blamed.
void require_intact(const std::filesystem::path& header);

/// Whether any has been made on this machine.
bool prelude_is_ready();

}  // namespace poolbook
