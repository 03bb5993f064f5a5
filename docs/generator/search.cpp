#include "generator/search.hpp"

#include <nlohmann/json.hpp>
#include <regex>

#include "base/markdown.hpp"
#include "generator/markdown.hpp"
#include "generator/names.hpp"

namespace poolbook::book {
namespace {

std::string plain(const std::string& prose) {
  static const std::regex kMarkup(R"(\*+|^\|[-| :]*\|$|^\| |^- |^@.*)");
  const auto label = [](const markdown::Span& span) { return span.label; };
  std::string text = markdown::with_spans(std::regex_replace(prose, kMarkup, ""), label);
  std::erase(text, '`');
  return std::regex_replace(text, std::regex(R"( \|)"), " ·");
}

}  // namespace

std::vector<Section> sections_of(const Page& page, const Parts& parts) {
  using markdown::Kind;
  static const std::regex kOwnWords("(story|statement|fix|commands|snippet)\\b.*");
  std::vector<Section> sections{{url_of(page.id), page.title, "", ""}};
  for (const markdown::Line& line : markdown::read(page.body)) {
    std::string& text = sections.back().text;
    if (line.kind == Kind::heading) {
      sections.push_back(
          {url_of(page.id) + '#' + anchor_for(line.content), page.title, plain(line.content), ""});
    } else if (line.kind == Kind::directive && std::regex_match(line.content, kOwnWords)) {
      text += parts.at(line.content).text() + ' ';
    } else if (line.kind == Kind::prose || line.kind == Kind::table || line.kind == Kind::fold) {
      text += plain(line.kind == Kind::fold ? line.content : line.text) + ' ';
    } else if (line.kind == Kind::code) {
      text += line.text + ' ';
    }
  }
  std::erase_if(sections, [](const Section& section) { return section.text.empty(); });
  return sections;
}

std::string search_data(const std::vector<Section>& sections) {
  nlohmann::json list = nlohmann::json::array();
  for (const auto& [url, title, heading, text] : sections) {
    list.push_back({{"url", url}, {"title", title}, {"heading", heading}, {"text", text}});
  }
  return "showResults(" + list.dump() + ");\n";
}

}  // namespace poolbook::book
