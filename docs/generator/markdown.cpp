#include "generator/markdown.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <regex>
#include <stdexcept>

#include "generator/names.hpp"

namespace poolbook::book {
namespace {

class Converter {
 public:
  Converter(const Page& page, const std::vector<Page>& pages, const Includer& include)
      : page_(page), pages_(pages), include_(include) {}

  std::string convert(const std::string& line) {
    static const std::regex kFence(R"( *(```|~~~|[@\\](end)?(code|verbatim)\b).*)");
    static const std::regex kDirective("<!-- book: (.+) -->");
    static const std::regex kFold("</?(details|summary)>.*");
    static const std::regex kHeading("(##+) +([^{]+)");
    if (std::regex_match(line, kFence)) in_code_ = !in_code_;
    if (in_code_) return line;
    std::smatch match;
    if (std::regex_match(line, match, kDirective)) {
      return "@htmlinclude[block] " + include_(match.str(1));
    }
    if (std::regex_match(line, kFold)) return "@htmlonly[block] " + line + " @endhtmlonly";
    if (std::regex_match(line, match, kHeading)) {
      return fmt::format(R"(<h{0} id="{1}">{2}</h{0}>)", match.length(1), slug(match.str(2)),
                         match.str(2));
    }
    return line.starts_with('#') ? line : with_links(line);
  }

 private:
  static std::string slug(const std::string& heading) {
    std::string result;
    for (const unsigned char c : heading) {
      if (std::isalnum(c) != 0 || c == '_') result += static_cast<char>(std::tolower(c));
      if (c == ' ' || c == '-') result += '-';
    }
    return result;
  }

  std::string with_links(std::string rest) const {
    static const std::regex kSpanOrLink(R"(`([^`]+)`|!?\[([^\]]+)\]\(([^)#]*)(#[^)]*)?\))");
    std::string result;
    for (std::smatch match; std::regex_search(rest, match, kSpanOrLink); rest = match.suffix()) {
      result += match.prefix().str() + (match[1].matched ? code_span(match) : file_link(match));
    }
    return result + rest;
  }

  std::string code_span(const std::smatch& span) const {
    for (const std::string& id : {fault_id(span.str(1)), invariant_id(span.str(1))}) {
      if (id != page_.id && std::ranges::count(pages_, id, &Page::id) > 0) {
        return fmt::format("[{}]({})", span.str(), url_of(id));
      }
    }
    return span.str();
  }

  std::string file_link(const std::smatch& match) const {
    static const std::regex kNotAFile(R"([@\\].*|\w+:.*|.*\.html)");
    std::string label = match.str(2);
    const std::string target = match.str(3);
    if (match.str().starts_with('!')) return match.str();
    if (target.empty()) return fmt::format("[{}]({}{})", label, url_of(page_.id), match.str(4));
    if (std::regex_match(target, kNotAFile)) return match.str();

    const std::filesystem::path file = (page_.source.parent_path() / target).lexically_normal();
    const auto found = std::ranges::find(pages_, file, &Page::source);
    if (found != pages_.end()) {
      return fmt::format("[{}]({}{})", label, url_of(found->id), match.str(4));
    }
    if (!std::filesystem::exists(file)) throw std::runtime_error("there is no file " + target);
    return label;
  }

  const Page& page_;
  const std::vector<Page>& pages_;
  const Includer& include_;
  bool in_code_ = false;
};

}  // namespace

std::string for_doxygen(const Page& page, const std::vector<Page>& pages, const Includer& include) {
  Converter converter(page, pages, include);
  // Doxygen writes "mainpage" to index.html, and keeps the label "index" for itself.
  const std::string label = page.id == "index" ? "mainpage" : page.id;
  std::string text = fmt::format("# {} {{#{}}}\n", page.title, label);
  int number = 1;
  for (const std::string& line : page.body) {
    ++number;
    try {
      text += converter.convert(line) + '\n';
    } catch (const std::exception& error) {
      throw std::runtime_error(
          fmt::format("{}:{}: {}", page.source.string(), number, error.what()));
    }
  }
  return text;
}

}  // namespace poolbook::book
