/// @file
/// Single keys in and screens out. Without a terminal, characters in and plain lines out.
#pragma once

#include <termios.h>

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>

namespace poolbook::workbook {

/// What to show. Each text is whole lines.
struct Screen {
  std::string body;    ///< May be taller than the window, and then scrolls.
  std::string status;  ///< Stays in sight, under the body.
  std::string keys;    ///< Under that, and only on a terminal.
};

/// Standard input and output. There may be one of these at a time.
class Terminal {
 public:
  /// If both are a terminal, keys arrive at once and unechoed from now on.
  Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  /// Puts the terminal back. If a signal asked the program to end, it ends here.
  ~Terminal();

  /// Whether there is a terminal.
  bool interactive() const { return original_.has_value(); }
  /// The height of the window.
  std::size_t rows() const;
  /// Whether the input has ended.
  bool input_ended() const { return input_ended_; }

  /// Waits up to `patience` for a key. Ctrl-C, Ctrl-D and a signal to end all read as `q`.
  std::optional<char> key(std::chrono::milliseconds patience);
  /// Shows whatever is new in `screen`.
  void show(const Screen& screen);

 private:
  void take_keys() const;
  void draw(const Screen& screen, bool afresh);

  std::optional<termios> original_;
  bool input_ended_ = false;
  Screen shown_;
};

}  // namespace poolbook::workbook
