/// @file
/// The few edits to the compiler's output by which the engine sees a pool's every statement.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace poolbook {

/// Raise this with each change to what instrumented() does, so that no cached pool is out of date.
inline constexpr int kInstrumentation = 1;

/// `assembly`, for x86-64, with these changes:
///  - each statement of `sources` starts with a call to the engine;
///  - so does inline assembly, which the engine then refuses;
///  - the statics' constructors are left for the engine to run, once in each schedule.
std::string instrumented(std::string_view assembly,
                         const std::vector<std::filesystem::path>& sources);

}  // namespace poolbook
