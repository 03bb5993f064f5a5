/// @file
/// Text for a terminal: colour, wrapping, and keeping a user's bytes harmless.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace poolbook::report {

/// The width that prose and tables keep to.
inline constexpr std::size_t kWidth = 80;

/// Whether text is coloured. Everything reads the same without.
struct Style {
  bool colour = false;  ///< Whether to write escape sequences.

  /// Colour if standard output is a terminal and NO_COLOR is unset or empty.
  static Style for_stdout();

  std::string good(std::string_view text) const;    ///< Green.
  std::string bad(std::string_view text) const;     ///< Red.
  std::string strong(std::string_view text) const;  ///< Bold.
  std::string faint(std::string_view text) const;   ///< Dim.

  /// A unified diff, with what it adds in green and what it removes in red.
  std::string diff(std::string_view text) const;
};

/// `text` with each control character but the line break replaced, so it cannot steer a terminal.
std::string printable(std::string_view text);

/// `text` as lines of at most kWidth columns, each indented by `indent`, with a final line break.
std::string wrap(std::string_view text, std::size_t indent = 0);

/// `word` as one would type it into a shell.
std::string shell_word(std::string_view word);

/// "1 schedule", "12,345 schedules".
std::string counted(std::uint64_t count, std::string_view noun);

/// "0", "1.5", "3600000": a time in milliseconds.
std::string milliseconds(std::chrono::nanoseconds time);

/// `text`, with U+FFFD in place of each sequence that is not UTF-8.
std::string well_formed(const std::string& text);

}  // namespace poolbook::report
