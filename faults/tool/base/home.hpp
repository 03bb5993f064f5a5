/// @file
/// Where poolbook's own files are. The build folder and an installation have the same shape.
#pragma once

#include <filesystem>

namespace poolbook {

/// The folder of the checker's library. It holds `poolbook-runner` and `share`.
const std::filesystem::path& home();

/// The real path of `name`, which is "steps" or "faults", under `share`.
std::filesystem::path shared(const char* name);

/// The folder of `step`, which is 1 to 4 or kTuned.
std::filesystem::path step_folder(int step);

/// Where compiled things are kept: `$POOLBOOK_CACHE`, or `poolbook` in the user's cache folder.
/// It may be deleted at any time.
std::filesystem::path cache();

}  // namespace poolbook
