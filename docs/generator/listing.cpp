#include "generator/listing.hpp"

#include <regex>
#include <string>

namespace poolbook::book {
namespace {

Html coloured(const std::string& text) {
  static const std::regex kToken(
      R"((//.*)|("(?:\\.|[^"\\])*")|\b(?:auto|bool|catch|class|const|constexpr|default|else|)"
      R"(explicit|false|for|friend|if|inline|int|mutable|namespace|noexcept|nullptr|override|)"
      R"(private|public|return|struct|template|this|throw|true|try|using|void|while)\b)");
  Html html;
  std::string rest = text;
  for (std::smatch token; std::regex_search(rest, token, kToken); rest = token.suffix()) {
    const char* kind = token[1].matched ? "comment" : token[2].matched ? "string" : "keyword";
    html += markup(R"({}<span class="{}">{}</span>)", token.prefix().str(), kind, token.str());
  }
  return html += rest;
}

}  // namespace

Html listing(std::string_view file, const Lines& lines) {
  Html body;
  for (const Line& line : lines) {
    body += markup(
        "<div class=\"row {}\" data-line=\"{}\" style=\"--indent:{}ch\"><span>{}</span></div>\n",
        line.mark, line.number == 0 ? Html() : line.number, indent_of(line), coloured(line.text));
  }
  return markup(
      "<div class=\"listing\" data-file=\"{0}\"><div class=\"file\">{0}</div>\n"
      "<div class=\"rows\">{1}</div></div>\n",
      file, body);
}

Html terminal(std::string_view text) { return markup("<pre class=\"terminal\">{}</pre>\n", text); }

}  // namespace poolbook::book
