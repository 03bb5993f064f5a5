/// @file
/// Turns Markdown that reads well on a git host into Markdown for Doxygen, line for line.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "generator/pages.hpp"

namespace poolbook::book {

/// Carries out a directive, and returns the name of the HTML file that holds the result.
using Includer = std::function<std::string(const std::string& directive)>;

/// The anchor that a git host gives `heading`.
std::string anchor_for(const std::string& heading);

/// `page`, with these changes outside its code blocks:
///  - a line `<!-- book: DIRECTIVE -->`, which a git host hides, includes what `include` returns;
///  - a directive that is an image shows it, and a directive's copy is left out;
///  - a link to the source of one of `pages` leads to that page, and one to another file is text;
///  - the name of a fault or an invariant in backticks links to its page;
///  - a heading gets the anchor that a git host gives it;
///  - `details` and `summary` tags, which Doxygen 1.9.4 does not know, are passed through.
///
/// Throws, with the file and line, if a directive fails or a link leads to no file.
std::string for_doxygen(const Page& page, const std::vector<Page>& pages, const Includer& include);

}  // namespace poolbook::book
