#include "drill/closeness.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/files.hpp"
#include "protocol/results.hpp"

namespace poolbook::drill {
namespace {

bool is_in_word(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

// The length of the token that `rest` starts with.
std::size_t token_length(std::string_view rest) {
  std::size_t end = 1;
  if (rest[0] == '"' || rest[0] == '\'') {
    while (end < rest.size() && rest[end] != rest[0]) end += rest[end] == '\\' ? 2U : 1U;
    return std::min(end + 1, rest.size());
  }
  if (!is_in_word(rest[0])) return rest.starts_with("%:") ? 2 : 1;
  const bool is_number = std::isdigit(static_cast<unsigned char>(rest[0])) != 0;
  while (end < rest.size() && (is_in_word(rest[end]) || (is_number && rest[end] == '\''))) ++end;
  return end;
}

// `in_comment` carries a block comment from one line to the next.
Tokens tokens_in_line(std::string_view rest, bool& in_comment) {
  Tokens tokens;
  while (!rest.empty() && (in_comment || !rest.starts_with("//"))) {
    std::size_t length = 1;
    if (rest.starts_with(in_comment ? "*/" : "/*")) {
      in_comment = !in_comment;
      length = 2;
    } else if (!in_comment && std::isspace(static_cast<unsigned char>(rest[0])) == 0) {
      length = token_length(rest);
      tokens.emplace_back(rest.substr(0, length));
    }
    rest.remove_prefix(length);
  }
  return tokens;
}

bool is_plain(const Tokens& line) {
  if (line == Tokens{"#", "pragma", "once"}) return true;
  if (line.size() == 5 && line == Tokens{"#", "include", "<", line[3], ">"}) return true;
  if (line.size() == 7 && line == Tokens{"#", "include", "<", line[3], ".", "h", ">"}) return true;
  const auto opens_raw_string = [](const std::string& prefix, const std::string& literal) {
    return prefix.ends_with('R') && literal.starts_with('"');
  };
  return std::ranges::count(line, "#") + std::ranges::count(line, "%:") == 0 &&
         std::ranges::adjacent_find(line, opens_raw_string) == line.end();
}

}  // namespace

Tokens tokens_of(std::string_view source) {
  Tokens tokens;
  bool in_comment = false;
  for (int number = 1; const std::string& text : lines_of(source)) {
    const Tokens line = tokens_in_line(text, in_comment);
    const bool is_spliced = text.substr(0, text.find_last_not_of(" \t") + 1).ends_with('\\');
    if (is_spliced || !is_plain(line)) {
      throw NoVerdict(fmt::format(
          "line {} is not plain code. A mend has no directive but #pragma once and standard "
          "includes, no raw string, and no line that ends in a backslash",
          number));
    }
    if (!line.empty() && line[0] != "#") tokens.insert(tokens.end(), line.begin(), line.end());
    ++number;
  }
  return tokens;
}

// Myers's algorithm: after each number of edits, how far into `from` each diagonal has got.
std::optional<int> distance(const Tokens& from, const Tokens& to, int most) {
  std::vector<long> reached(static_cast<std::size_t>(most) * 2 + 3);
  const auto furthest = reached.begin() + most + 1;
  for (int edits = 0; edits <= most; ++edits) {
    for (int diagonal = -edits; diagonal <= edits; diagonal += 2) {
      const bool adds = diagonal == -edits ||
                        (diagonal != edits && furthest[diagonal - 1] < furthest[diagonal + 1]);
      long x = adds ? furthest[diagonal + 1] : furthest[diagonal - 1] + 1;
      long y = x - diagonal;
      for (; x < std::ssize(from) && y < std::ssize(to) && from.begin()[x] == to.begin()[y]; ++y) {
        ++x;
      }
      if (x >= std::ssize(from) && y >= std::ssize(to)) return edits;
      furthest[diagonal] = x;
    }
  }
  return std::nullopt;
}

}  // namespace poolbook::drill
