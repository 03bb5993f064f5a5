/// @file
/// A pool to check. References, pitfalls, starters and a stranger's file are all just this.
#pragma once

#include <filesystem>
#include <string>

#include "protocol/steps.hpp"

namespace poolbook {

/// A header, and how to find the pool in it.
struct PoolFile {
  std::filesystem::path path;   ///< The header.
  int step = 0;                 ///< The interface that it must have: 1 to 4, or kTuned.
  std::string class_name = {};  ///< Empty: `Pool`, at global scope or in a step's namespace.

  /// What its interface offers.
  Capabilities capabilities() const { return step_numbered(step).capabilities; }
};

/// The reference of `step`, which is 1 to 4 or kTuned.
PoolFile reference(int step);

}  // namespace poolbook
