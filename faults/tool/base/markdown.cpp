#include "base/markdown.hpp"

#include <array>
#include <regex>

namespace poolbook::markdown {

std::vector<Line> read(const std::vector<std::string>& lines) {
  static const std::array<std::pair<Kind, std::regex>, 7> kPatterns{
      {{Kind::fence, std::regex(R"( *(?:```|~~~|[@\\](?:end)?(?:code|verbatim)\b).*)")},
       {Kind::blank, std::regex("")},
       {Kind::directive, std::regex("<!-- book: (.+) -->")},
       {Kind::fold, std::regex("(?:<details>)?<summary>(.*)</summary>|</?details>.*")},
       {Kind::heading, std::regex("#+ +(.*)")},
       {Kind::table, std::regex(R"(\|.*)")},
       {Kind::prose, std::regex("[^]*")}}};
  std::vector<Line> result;
  for (bool in_code = false, in_copy = false; const std::string& line : lines) {
    if (in_copy || (!in_code && line == kCopyStart)) {
      in_copy = line != kCopyEnd;
      result.push_back({Kind::copy, line});
      continue;
    }
    std::smatch match;
    const auto* pattern = kPatterns.begin();
    while (!std::regex_match(line, match, pattern->second)) ++pattern;
    const bool fence = pattern->first == Kind::fence;
    result.push_back({in_code && !fence ? Kind::code : pattern->first, line, match.str(1)});
    in_code ^= fence;
  }
  return result;
}

std::string with_spans(std::string prose, const std::function<std::string(const Span&)>& rewrite) {
  static const std::regex kSpan(R"(`([^`]+)`|!?\[([^\]]+)\]\(([^)#]*)(#[^)]*)?\))");
  std::string result;
  for (std::smatch match; std::regex_search(prose, match, kSpan); prose = match.suffix()) {
    result += match.prefix().str() +
              rewrite({match.str(), match.str(1) + match.str(2), match.str(3), match.str(4)});
  }
  return result + prose;
}

}  // namespace poolbook::markdown
