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

Html tab(const Page& page, const Html& children = {}) {
  return markup("<tab type=\"{}\" url=\"{}\" title=\"{}\">{}</tab>\n",
                children.empty() ? "user" : "usergroup", url_of(page.id), page.title, children);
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

Html layout(const std::vector<Chapter>& chapters) {
  Html tabs;
  for (const Chapter& chapter : chapters) {
    Html sections;
    for (const Page* page : chapter.sections) sections += tab(*page);
    if (chapter.head->id != "index") tabs += tab(*chapter.head, sections);
  }
  return markup(R"(<doxygenlayout version="1.0"><navindex>
<tab type="mainpage" visible="yes" title="Start"/>
{}<tab type="usergroup" url="api.html" title="API index">
<tab type="namespacelist" visible="yes" title="Namespaces"/>
<tab type="classlist" visible="yes" title="Classes"/>
<tab type="filelist" visible="yes" title="Files"/>
</tab></navindex></doxygenlayout>
)",
                tabs);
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
