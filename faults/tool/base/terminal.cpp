#include "base/terminal.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <string_view>

namespace poolbook::workbook {
namespace {

constexpr std::array kSignals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGCONT, SIGWINCH};
constexpr char kControlD = '\x04';
constexpr char kEscape = '\x1b';

std::atomic<int> ending_signal = 0;
std::atomic<bool> screen_disturbed = false;  // by a new window size, or by Ctrl-Z and a shell

void note_signal(int signal) {
  if (signal == SIGCONT || signal == SIGWINCH) {
    screen_disturbed = true;
  } else {
    ending_signal = signal;
  }
}

void write_out(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

// A background job that reads from its terminal is stopped.
bool may_read() { return isatty(STDIN_FILENO) == 0 || tcgetpgrp(STDIN_FILENO) == getpgrp(); }

}  // namespace

Terminal::Terminal() {
  const char* type = std::getenv("TERM");
  const bool dumb = type != nullptr && std::string_view(type) == "dumb";
  termios settings{};
  if (dumb || isatty(STDOUT_FILENO) == 0 || tcgetattr(STDIN_FILENO, &settings) != 0) return;
  original_ = settings;
  for (const int signal : kSignals) std::signal(signal, note_signal);
  take_keys();
}

Terminal::~Terminal() {
  if (!interactive()) return;
  tcsetattr(STDIN_FILENO, TCSAFLUSH, &*original_);
  for (const int signal : kSignals) std::signal(signal, SIG_DFL);
  if (ending_signal != 0) std::raise(ending_signal);
}

void Terminal::take_keys() const {
  termios settings = *original_;
  settings.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
  settings.c_cc[VMIN] = 1;
  settings.c_cc[VTIME] = 0;
  tcsetattr(STDIN_FILENO, TCSANOW, &settings);
}

std::size_t Terminal::rows() const {
  winsize size{};
  const bool known = interactive() && ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0;
  return known && size.ws_row > 0 ? size.ws_row : std::numeric_limits<std::size_t>::max();
}

std::optional<char> Terminal::key(std::chrono::milliseconds patience) {
  if (screen_disturbed.exchange(false)) {
    take_keys();
    draw(shown_, true);
  }
  const bool listening = interactive() || (!input_ended_ && may_read());
  pollfd input{.fd = listening ? STDIN_FILENO : -1, .events = POLLIN, .revents = 0};
  const int ready = poll(&input, 1, static_cast<int>(patience.count()));
  if (ending_signal != 0) return 'q';
  if (ready <= 0) return std::nullopt;
  char key = 0;
  input_ended_ = read(STDIN_FILENO, &key, 1) != 1;
  if (!interactive()) return input_ended_ ? std::nullopt : std::optional(key);
  // An arrow key is a whole sequence, and its digits and letters are not commands.
  if (key == kEscape) tcflush(STDIN_FILENO, TCIFLUSH);
  return input_ended_ || key == kControlD ? 'q' : key;
}

void Terminal::show(const Screen& screen) {
  const bool same = screen.body == shown_.body && screen.status == shown_.status;
  const bool grown = !shown_.body.empty() && screen.body.starts_with(shown_.body);
  if (interactive()) {
    if (!same || screen.keys != shown_.keys) draw(screen, !grown);
  } else if (!same) {
    if (!grown && !shown_.body.empty()) write_out("\n");
    write_out(screen.body.substr(grown ? shown_.body.size() : 0) + screen.status);
  }
  shown_ = screen;
}

// The body is left alone where it can be, so that it is in the scrollback only once. The foot is
// written without wrapping, so that its height is known when it has to be erased.
void Terminal::draw(const Screen& screen, bool afresh) {
  const std::string old_foot = shown_.status + shown_.keys;
  const std::string erase =
      afresh ? "\x1b[H\x1b[2J"
             : fmt::format("\r\x1b[{}A\x1b[J", std::count(old_foot.begin(), old_foot.end(), '\n'));
  write_out(fmt::format("{}{}\x1b[?7l{}{}\x1b[?7h", erase,
                        screen.body.substr(afresh ? 0 : shown_.body.size()), screen.status,
                        screen.keys));
}

}  // namespace poolbook::workbook
