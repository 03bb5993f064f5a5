/// @file
/// The book's words, for theme/search.js to index.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "generator/html.hpp"
#include "generator/pages.hpp"

namespace poolbook::book {

/// What each directive of a page came to.
using Parts = std::map<std::string, Html>;

/// The text under one heading.
struct Section {
  std::string url;      ///< Its page, and its anchor unless it opens the page.
  std::string title;    ///< Its page's.
  std::string heading;  ///< Empty if it opens the page.
  std::string text;     ///< Without markup.
};

/// The sections of `page`. Of its `parts`, they take only those whose words no other page has.
std::vector<Section> sections_of(const Page& page, const Parts& parts);

/// A script that hands `sections` to the search page. A page on file:// can fetch no other data.
std::string search_data(const std::vector<Section>& sections);

}  // namespace poolbook::book
