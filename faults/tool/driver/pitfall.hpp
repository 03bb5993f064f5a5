/// @file
/// Near misses: a reference with one fix undone. Each is a file in faults/pitfalls.
///
/// The file starts with `key: value` lines, one for each text field of Pitfall but `name`. Edits
/// follow, with a blank line before each: `-` lines, which must occur together exactly once in the
/// reference, and then the `+` lines that take their place.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "driver/pool_file.hpp"
#include "protocol/results.hpp"

namespace poolbook {

/// Every pitfall, by name.
const std::vector<Pitfall>& pitfalls();

/// The pitfall called `name`. Throws NoVerdict, listing them all, if there is none.
const Pitfall& pitfall_called(std::string_view name);

/// Writes the reference with the pitfall's edits into the cache.
PoolFile pool_with(const Pitfall& pitfall);

/// The lines of the first reference that survives `fault` by which it does so: those that its
/// own pitfall undoes.
std::vector<Location> fixing_lines(std::string_view fault);

}  // namespace poolbook
