#include "driver/token.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>

#include "protocol/fault.hpp"
#include "protocol/results.hpp"

namespace poolbook {

Token Token::parse(std::string_view text) {
  Token token;
  token.name = text.substr(0, text.find(':'));
  const char* at = text.data() + token.name.size();
  const char* const end = text.data() + text.size();
  const auto read = [&](char separator, auto& number) {
    if (at == end || *at != separator) return false;
    const auto [next, error] = std::from_chars(at + 1, end, number);
    if (error == std::errc()) at = next;
    return error == std::errc();
  };
  const bool has_run = read(':', token.run);
  for (std::uint32_t choice = 0; read(token.choices.empty() ? ':' : '.', choice);)
    token.choices.push_back(choice);
  const bool known =
      find_fault(token.name) != nullptr || (is_property(token.name) && !token.choices.empty());
  if (!has_run || at != end || !known) {
    throw NoVerdict(fmt::format("'{}' is not a replay token; copy one from a failed check", text));
  }
  return token;
}

std::string Token::text() const {
  return fmt::format("{}:{}{}{}", name, run, choices.empty() ? "" : ":", fmt::join(choices, "."));
}

}  // namespace poolbook
