#include "report/text.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <sstream>

#include "base/files.hpp"

namespace poolbook::report {
namespace {

std::string painted(const Style& style, const char* code, std::string_view text) {
  return style.colour ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : std::string(text);
}

}  // namespace

Style Style::for_stdout() {
  const char* no_colour = std::getenv("NO_COLOR");
  return {isatty(STDOUT_FILENO) == 1 && (no_colour == nullptr || *no_colour == '\0')};
}

std::string Style::good(std::string_view text) const { return painted(*this, "32", text); }
std::string Style::bad(std::string_view text) const { return painted(*this, "1;31", text); }
std::string Style::strong(std::string_view text) const { return painted(*this, "1", text); }
std::string Style::faint(std::string_view text) const { return painted(*this, "2", text); }

std::string Style::diff(std::string_view text) const {
  std::string result;
  for (const std::string& line : lines_of(text)) {
    result += line.starts_with('+')   ? good(line)
              : line.starts_with('-') ? bad(line)
              : line.starts_with('@') ? faint(line)
                                      : line;
    result += '\n';
  }
  return result;
}

std::string printable(std::string_view text) {
  std::string result = well_formed(std::string(text));
  for (char& c : result) {
    if (c != '\n' && std::iscntrl(static_cast<unsigned char>(c)) != 0) c = c == '\t' ? ' ' : '?';
  }
  // The C1 controls, in UTF-8.
  for (std::size_t at = 0; (at = result.find('\xC2', at)) != std::string::npos; ++at) {
    if ((static_cast<unsigned char>(result[at + 1]) & 0xE0) == 0x80) result.replace(at, 2, "?");
  }
  return result;
}

std::string wrap(std::string_view text, std::size_t indent) {
  std::istringstream words(printable(text));
  std::string result;
  std::string line;
  for (std::string word; words >> word;) {
    if (!line.empty() && line.size() + 1 + word.size() > kWidth) {
      result += line + '\n';
      line.clear();
    }
    line += std::string(line.empty() ? indent : 1, ' ') + word;
  }
  return result + line + '\n';
}

std::string shell_word(std::string_view word) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("_-./:").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), plain)) return std::string(word);
  std::string quoted = "'";
  for (const char c : printable(word))
    quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

std::string counted(std::uint64_t count, std::string_view noun) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3;) digits.insert(end -= 3, ",");
  return fmt::format("{} {}{}", digits, noun, count == 1 ? "" : "s");
}

std::string milliseconds(std::chrono::nanoseconds time) {
  return fmt::format(
      "{}",
      static_cast<double>(std::chrono::round<std::chrono::microseconds>(time).count()) / 1000);
}

std::string well_formed(const std::string& text) {
  using nlohmann::ordered_json;
  return ordered_json::parse(
             ordered_json(text).dump(-1, ' ', false, ordered_json::error_handler_t::replace))
      .get<std::string>();
}

}  // namespace poolbook::report
