#include "generator/markdown.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <regex>
#include <stdexcept>

#include "base/markdown.hpp"
#include "generator/names.hpp"

namespace poolbook::book {
namespace {

class Converter {
 public:
  Converter(const Page& page, const std::vector<Page>& pages, const Includer& include)
      : page_(page), pages_(pages), include_(include) {}

  std::string convert(const markdown::Line& line) const {
    using markdown::Kind;
    if (line.kind == Kind::copy) return "";
    if (line.kind == Kind::directive && line.content.starts_with('!')) return line.content;
    if (line.kind == Kind::directive) return "@htmlinclude[block] " + include_(line.content);
    if (line.kind == Kind::fold) return "@htmlonly[block] " + line.text + " @endhtmlonly";
    if (line.kind == Kind::heading && line.text.starts_with("##") && !line.text.ends_with('}')) {
      return fmt::format(R"(<h{0} id="{1}">{2}</h{0}>)", line.text.find(' '),
                         anchor_for(line.content), line.content);
    }
    if (line.kind != Kind::prose && line.kind != Kind::table) return line.text;
    return markdown::with_spans(line.text, [this](const markdown::Span& span) {
      return span.text.starts_with('`') ? code_span(span) : file_link(span);
    });
  }

 private:
  std::string code_span(const markdown::Span& span) const {
    for (const std::string& id : {fault_id(span.label), invariant_id(span.label)}) {
      if (id != page_.id && std::ranges::count(pages_, id, &Page::id) > 0) {
        return fmt::format("[{}]({})", span.text, url_of(id));
      }
    }
    return span.text;
  }

  std::string file_link(const markdown::Span& span) const {
    static const std::regex kNotAFile(R"([@\\].*|\w+:.*|.*\.html)");
    const auto& [text, label, target, anchor] = span;
    if (text.starts_with('!')) return text;
    if (target.empty()) return fmt::format("[{}]({}{})", label, url_of(page_.id), anchor);
    if (std::regex_match(target, kNotAFile)) return text;

    const std::filesystem::path file = (page_.source.parent_path() / target).lexically_normal();
    const auto found = std::ranges::find(pages_, file, &Page::source);
    if (found != pages_.end()) {
      return fmt::format("[{}]({}{})", label, url_of(found->id), anchor);
    }
    if (!std::filesystem::exists(file)) throw std::runtime_error("there is no file " + target);
    return label;
  }

  const Page& page_;
  const std::vector<Page>& pages_;
  const Includer& include_;
};

}  // namespace

std::string anchor_for(const std::string& heading) {
  std::string result;
  for (const unsigned char c : heading) {
    if (std::isalnum(c) != 0 || c == '_') result += static_cast<char>(std::tolower(c));
    if (c == ' ' || c == '-') result += '-';
  }
  return result;
}

std::string for_doxygen(const Page& page, const std::vector<Page>& pages, const Includer& include) {
  const Converter converter(page, pages, include);
  // Doxygen writes "mainpage" to index.html, and keeps the label "index" for itself.
  const std::string label = page.id == "index" ? "mainpage" : page.id;
  std::string text = fmt::format("# {} {{#{}}}\n", page.title, label);
  int number = 1;
  for (const markdown::Line& line : markdown::read(page.body)) {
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
