/// @file
/// What the player and the game both give to theme/stage.js: rows, and the source that they name.
#pragma once

#include <nlohmann/json.hpp>
#include <set>
#include <vector>

#include "driver/token.hpp"
#include "generator/evidence.hpp"
#include "generator/html.hpp"
#include "generator/source.hpp"

namespace poolbook::book {

/// One row of a trace: a `Row` of theme/stage.js.
nlohmann::json row_data(const Event& row);

/// The pool's members, as it is built for the run of `token`. Of many, only those that `rows`
/// change or name.
nlohmann::json first_values(const PoolFile& pool, const Token& token,
                            const std::vector<Event>& rows);

/// The parts of `pool` that `rows` go through, and the lines in `more`, which get `mark`.
Html sources(const PoolFile& pool, const std::vector<Event>& rows,
             const std::vector<Location>& more = {}, const char* mark = "");

/// What the run of `failure` is about, with the cap if its pool has one.
Html story_of(const Break& failure);

/// How `failure` ends its run, which invariant that breaks, and the cause with its lines.
Html ending(const Break& failure);

}  // namespace poolbook::book
