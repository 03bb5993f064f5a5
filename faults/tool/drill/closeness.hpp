/// @file
/// How far a mend has strayed from the pool that was set. Layout and comments do not count.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace poolbook::drill {

/// Words, numbers, literals and single signs. Includes are left out.
using Tokens = std::vector<std::string>;

/// The tokens of `source`. Throws NoVerdict, naming the line, for what could bring in or switch off
/// code at the price of a few: a macro, a condition, a header of one's own, a raw string, a splice.
Tokens tokens_of(std::string_view source);

/// How many tokens must be added or removed to turn `from` into `to`. Empty if more than `most`.
std::optional<int> distance(const Tokens& from, const Tokens& to, int most);

}  // namespace poolbook::drill
