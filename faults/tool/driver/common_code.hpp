/// @file
/// The parts of the standard library that are over half the code of a typical pool. They are
/// compiled once, and not for each save. Each function returns C++.
#pragma once

#include <string>

namespace poolbook {

/// Has their classes worked out. It ends a precompiled header.
std::string common_layouts();

/// Tells the compiler to leave their code out. It follows the pool and the adapter.
std::string common_declarations();

/// Their code, as a whole file.
std::string common_definitions();

}  // namespace poolbook
