/// @file
/// Replay tokens: `NAME:STORY:CHOICES`, such as `overload:1:0.1.1`.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace poolbook {

/// One run, exactly.
struct Token {
  std::string name;                    ///< A fault or a property.
  std::uint64_t run = 0;               ///< Which of the fault's stories, or the property's seed.
  std::vector<std::uint32_t> choices;  ///< The option at each choice, or the cases that failed.

  /// Reads what text() wrote. Throws NoVerdict for anything else.
  static Token parse(std::string_view text);
  /// As a word that a shell leaves alone.
  std::string text() const;
};

}  // namespace poolbook
