/// @file
/// The compiler, set up for pool files.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace poolbook {

/// The compiler that built poolbook, with the flags that any pool file needs.
std::vector<std::string> plain_compiler();

/// The same, with the flags that instrument a pool for the checker.
std::vector<std::string> checking_compiler();

/// The part of the cache that belongs to this compiler and this version of the checker.
std::filesystem::path toolchain_folder();

}  // namespace poolbook
