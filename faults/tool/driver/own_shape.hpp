/// @file
/// Compiles a pool that has its author's own shape: finds it, and gives it an adapter.
#pragma once

#include <stop_token>
#include <string>

#include "driver/compile.hpp"

namespace poolbook {

/// What compile() does for kOwnShape. Throws Question where something is uncertain.
CompiledPool compile_own_shape(const PoolFile& file, const std::stop_token& stop);

/// The class `PoolbookAdapter` for the pool in `file`. It has been neither compiled nor tried.
/// Throws Question.
std::string draft_adapter(const PoolFile& file);

/// The same class, as a blank to fill in.
std::string blank_adapter();

}  // namespace poolbook
