/// @file
/// HTML that is safe by construction: text can only get in by being escaped.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <vector>

namespace poolbook::book {

/// A piece of a page.
class Html {
 public:
  /// Nothing.
  Html() = default;

  /// A string or a number, as text.
  template <class Text>
    requires(fmt::is_formattable<Text>::value)
  Html(const Text& text) : bytes_(escaped(fmt::format("{}", text))) {}

  /// Appends `more`.
  Html& operator+=(const Html& more) {
    bytes_ += more.bytes_;
    return *this;
  }

  /// What goes into the file.
  const std::string& bytes() const { return bytes_; }
  /// Its words, without the tags.
  std::string text() const;
  /// Whether there is nothing.
  bool empty() const { return bytes_.empty(); }

  template <class... Parts>
  friend Html markup(const char* pattern, const Parts&... parts);
  friend Html data_block(std::string_view json);

 private:
  static std::string escaped(std::string_view text);

  std::string bytes_;
};

/// The literal `pattern`, with a part in place of each `{}`. A part that is not Html is escaped.
template <class... Parts>
Html markup(const char* pattern, const Parts&... parts) {
  Html html;
  html.bytes_ = fmt::format(fmt::runtime(pattern), Html(parts).bytes()...);
  return html;
}

/// `json`, for a script of the page to read.
Html data_block(std::string_view json);

/// A sentence in which backticks mark code.
Html prose(std::string_view text);

/// A link.
Html link(std::string_view url, const Html& label);

/// `items`, with commas between them.
Html listed(const std::vector<Html>& items);

/// A table in the theme's style.
Html table(const std::vector<Html>& heads, const std::vector<std::vector<Html>>& rows);

/// `body`, hidden until the reader opens `summary`.
Html folded(const Html& summary, const Html& body);

}  // namespace poolbook::book
