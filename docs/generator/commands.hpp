/// @file
/// The commands page, as the program itself tells it.
#pragma once

#include "generator/html.hpp"

namespace poolbook::book {

/// `poolbook --help`, then the help of each command that it lists.
Html commands();

}  // namespace poolbook::book
