/// @file
/// What the player and the game both give to theme/stage.js: rows, and the source that they name.
#pragma once

#include <nlohmann/json.hpp>
#include <set>
#include <vector>

#include "generator/evidence.hpp"
#include "generator/html.hpp"
#include "generator/source.hpp"

namespace poolbook::book {

/// One row of a trace: a `Row` of theme/stage.js.
nlohmann::json row_data(const Event& row);

/// The parts of `pool` that `rows` go through. Lines in `keys` are marked.
Html sources(const PoolFile& pool, const std::vector<Event>& rows,
             const std::vector<Location>& keys = {});

/// How `failure` ends its run, and which invariant that breaks.
Html ending(const Break& failure);

}  // namespace poolbook::book
