/// @file
/// A pool to check. References, pitfalls, starters and a stranger's file are all just this.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "protocol/steps.hpp"

namespace poolbook {

/// What else may be said of a pool in its author's own shape. An empty name is found out.
struct OwnShape {
  std::vector<std::filesystem::path> more = {};   ///< Its other files.
  std::vector<std::string> include_folders = {};  ///< As for the compiler's `-I`.
  std::vector<std::string> defines = {};          ///< As for its `-D`.
  std::string acquire = {};                       ///< The function that lends.
  std::string release = {};                       ///< The one that takes back.
  std::string close = {};                         ///< The one that closes the pool.
  std::string cap = {};                           ///< The parameter or field that is the cap.

  bool operator==(const OwnShape&) const = default;  ///< Field by field.
};

/// A header, and how to find the pool in it.
struct PoolFile {
  std::filesystem::path path;   ///< The header.
  int step = kOwnShape;         ///< The interface that it must have: 1 to 4, kTuned, or its own.
  std::string class_name = {};  ///< Empty: `Pool`, at global scope or in a step's namespace.
  OwnShape own = {};  ///< Only with kOwnShape, where an empty `class_name` is found out too.

  /// `path`, and then the other files.
  std::vector<std::filesystem::path> files() const {
    std::vector all{path};
    all.insert(all.end(), own.more.begin(), own.more.end());
    return all;
  }
  /// What its step's interface offers. For kOwnShape, ask the CompiledPool.
  Capabilities capabilities() const { return step_numbered(step).capabilities; }
};

/// The reference of `step`, which is 1 to 4 or kTuned.
PoolFile reference(int step);

}  // namespace poolbook
