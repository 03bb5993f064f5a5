/// @file
/// Source code and terminal output on a page.
#pragma once

#include <string_view>

#include "generator/html.hpp"
#include "generator/source.hpp"

namespace poolbook::book {

/// C++ in the theme's colours, under the name of its file.
Html listing(std::string_view file, const Lines& lines);

/// Text as a terminal would show it.
Html terminal(std::string_view text);

}  // namespace poolbook::book
