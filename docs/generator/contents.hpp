/// @file
/// The order of the pages, from docs/contents.txt, and the navigation that follows from it.
#pragma once

#include <string_view>
#include <vector>

#include "generator/html.hpp"
#include "generator/pages.hpp"

namespace poolbook::book {

/// A page, and those under it.
struct Chapter {
  const Page* head;                   ///< The page that opens it.
  std::vector<const Page*> sections;  ///< In order.
};

/// Reads one page id per line, indented if it is a section. `name-*` stands for every page whose id
/// starts so. Throws if a line names no page. A page that no line names becomes a last chapter.
std::vector<Chapter> parse_contents(std::string_view text, const std::vector<Page>& pages);

/// A list of every page.
Html menu(const std::vector<Chapter>& chapters);

/// Links from `page` to the pages before and after it.
Html neighbours(const std::vector<Chapter>& chapters, const Page& page);

}  // namespace poolbook::book
