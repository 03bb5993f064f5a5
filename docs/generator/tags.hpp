/// @file
/// Finds the `keeps` tags by which a pool says where, and why, it keeps an invariant.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "generator/source.hpp"
#include "protocol/invariant.hpp"

namespace poolbook::book {

/// One tag, and the code under it.
struct Keeper {
  Invariant invariant;  ///< What it keeps.
  std::string reason;   ///< Why it does.
  std::string file;     ///< Relative to the pool file's folder.
  Lines code;           ///< The function or class.
};

/// The invariant called `name`. Throws if there is none.
const InvariantInfo& invariant_called(std::string_view name);

/// The tags in `folder / file`, from the top down. Throws if one names no invariant.
std::vector<Keeper> keepers_in(const std::filesystem::path& folder, const std::string& file);

/// The tags in the reference of `step`, and in its own headers.
std::vector<Keeper> keepers_of(int step);

}  // namespace poolbook::book
