/// @file
/// A run as a table, with the pool's source. theme/player.js lets the reader step through it.
#pragma once

#include "generator/evidence.hpp"
#include "generator/html.hpp"

namespace poolbook::book {

/// A run of `pool` that ends at a broken invariant.
Html player(const PoolFile& pool, const Break& failure);

/// A run of `pool` in which nothing breaks.
Html player(const PoolFile& pool, const Survival& survival);

}  // namespace poolbook::book
