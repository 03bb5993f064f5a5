#include "generator/contents.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "base/files.hpp"
#include "generator/names.hpp"

namespace poolbook::book {
namespace {

std::vector<const Page*> pages_called(std::string pattern, const std::vector<Page>& pages) {
  const bool is_prefix = pattern.ends_with('*');
  if (is_prefix) pattern.pop_back();
  std::vector<const Page*> found;
  for (const Page& page : pages) {
    if (is_prefix ? page.id.starts_with(pattern) : page.id == pattern) found.push_back(&page);
  }
  if (found.empty()) throw std::runtime_error("contents.txt: no page is called '" + pattern + "'");
  return found;
}

std::vector<const Page*> reading_order(const std::vector<Chapter>& chapters) {
  std::vector<const Page*> order;
  for (const Chapter& chapter : chapters) {
    order.push_back(chapter.head);
    order.insert(order.end(), chapter.sections.begin(), chapter.sections.end());
  }
  return order;
}

}  // namespace

std::vector<Chapter> parse_contents(std::string_view text, const std::vector<Page>& pages) {
  std::vector<Chapter> chapters;
  for (const std::string& line : lines_of(text)) {
    const std::size_t indent = line.find_first_not_of(' ');
    if (indent == std::string::npos || line[indent] == '#') continue;
    for (const Page* page : pages_called(line.substr(indent), pages)) {
      if (indent == 0 || chapters.empty()) {
        chapters.push_back({page, {}});
      } else {
        chapters.back().sections.push_back(page);
      }
    }
  }
  const std::vector<const Page*> named = reading_order(chapters);
  for (const Page& page : pages) {
    if (std::ranges::count(named, &page) == 0) chapters.push_back({&page, {}});
  }
  return chapters;
}

Html menu(const std::vector<Chapter>& chapters) {
  Html items;
  for (const auto& [head, pages] : chapters) {
    Html sections;
    for (const Page* page : pages) {
      sections += markup("<li>{}</li>\n", link(url_of(page->id), page->title));
    }
    items += markup("<li>{}{}</li>\n",
                    link(url_of(head->id), head->id == "index" ? "Start" : head->title),
                    sections.empty() ? Html() : markup("<ul>{}</ul>", sections));
  }
  return markup("<ul>{}</ul>", items);
}

Html neighbours(const std::vector<Chapter>& chapters, const Page& page) {
  const std::vector<const Page*> order = reading_order(chapters);
  const auto here = std::ranges::find(order, &page);
  const auto turn = [](const char* way, const Page* to) {
    return markup(R"(<a rel="{}" href="{}">{}</a>)", way, url_of(to->id), to->title);
  };
  return markup("<nav class=\"turn\">{}{}</nav>\n",
                here == order.begin() ? Html() : turn("prev", here[-1]),
                here + 1 == order.end() ? Html() : turn("next", here[1]));
}

}  // namespace poolbook::book
