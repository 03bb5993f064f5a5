/// @file
/// A story that the reader schedules. theme/game.js only walks the choices that are exported here.
#pragma once

#include <cstddef>

#include "generator/evidence.hpp"
#include "generator/html.hpp"

namespace poolbook::book {

/// The story in which the checker breaks the pool of `trial`, against it and against its fix.
Html game(const Trial& trial);

/// The same for the fault's story number `story`, with more of its runs. Throws if none breaks.
Html level(const Trial& trial, std::size_t story);

}  // namespace poolbook::book
