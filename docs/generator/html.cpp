#include "generator/html.hpp"

namespace poolbook::book {

std::string Html::escaped(std::string_view text) {
  constexpr std::string_view kSpecial = "&<>\"'";
  std::string bytes;
  for (const char c : text) {
    bytes += kSpecial.find(c) == std::string_view::npos ? std::string(1, c)
                                                        : fmt::format("&#{};", int{c});
  }
  return bytes;
}

std::string Html::text() const {
  std::string words;
  for (std::size_t at = 0; at < bytes_.size(); ++at) {
    if (bytes_[at] == '<') {
      if (bytes_.compare(at, 3, "</p") == 0 || bytes_.compare(at, 3, "</t") == 0) words += ' ';
      at = bytes_.find('>', at);
    } else if (bytes_[at] == '&') {
      words += static_cast<char>(std::stoi(bytes_.substr(at + 2, 2)));  // as escaped() wrote it
      at = bytes_.find(';', at);
    } else {
      words += bytes_[at];
    }
  }
  return words;
}

Html data_block(std::string_view json) {
  Html html = markup(R"(<script type="application/json">)");
  for (const char c : json) html.bytes_ += c == '<' ? "\\u003c" : std::string(1, c);
  return html += markup("</script>\n");
}

Html prose(std::string_view text) {
  const std::size_t open = text.find('`');
  const std::size_t close = text.find('`', open + 1);
  if (close == std::string_view::npos) return text;
  return markup("{}<code>{}</code>{}", text.substr(0, open),
                text.substr(open + 1, close - open - 1), prose(text.substr(close + 1)));
}

Html link(std::string_view url, const Html& label) {
  return markup(R"(<a href="{}">{}</a>)", url, label);
}

Html listed(const std::vector<Html>& items) {
  Html html;
  for (const Html& item : items) html += html.empty() ? item : markup(", {}", item);
  return html;
}

Html table(const std::vector<Html>& heads, const std::vector<std::vector<Html>>& rows) {
  Html head;
  for (const Html& cell : heads) head += markup("<th>{}</th>", cell);
  Html body;
  for (const std::vector<Html>& row : rows) {
    Html cells;
    for (const Html& cell : row) cells += markup("<td>{}</td>", cell);
    body += markup("<tr>{}</tr>\n", cells);
  }
  return markup("<table class=\"doxtable\"><tr>{}</tr>\n{}</table>\n", head, body);
}

Html folded(const Html& summary, const Html& body) {
  return markup("<details><summary>{}</summary>\n{}</details>\n", summary, body);
}

}  // namespace poolbook::book
