// poolbook on a pseudo-terminal, with the test at the keyboard.
#pragma once

#include <poll.h>
#include <pty.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <regex>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/home.hpp"

namespace poolbook::test {

class Session {
 public:
  // Starts `poolbook ARGUMENTS` in `folder`, in a window of 80 by 24.
  Session(std::vector<std::string> arguments, const std::filesystem::path& folder) {
    arguments.insert(arguments.begin(),
                     {"env", "-C", folder, "TERM=xterm", "NO_COLOR=1", home() / "poolbook"});
    std::vector<char*> pointers(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) pointers[i] = arguments[i].data();
    const winsize size{.ws_row = 24, .ws_col = 80, .ws_xpixel = 0, .ws_ypixel = 0};
    child_ = forkpty(&terminal_, nullptr, nullptr, &size);
    if (child_ < 0) throw std::runtime_error("there is no pseudo-terminal");
    if (child_ != 0) return;
    std::signal(SIGINT, SIG_DFL);  // a shell ignores it in a background job
    execvp(pointers[0], pointers.data());
    _exit(127);
  }
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() {
    if (child_ != 0) {
      kill(child_, SIGKILL);
      waitpid(child_, nullptr, 0);
    }
    close(terminal_);
  }

  void press(std::string_view keys) const {
    if (write(terminal_, keys.data(), keys.size()) < 0) throw std::runtime_error("nobody listens");
  }

  // Reads until new output matches `pattern`, and returns it, up to the end of the match. Throws,
  // with what did appear, if the program ends or falls silent first.
  std::string await(const std::string& pattern) {
    const std::regex wanted(pattern);
    std::smatch match;
    while (!std::regex_search(unread_, match, wanted)) {
      if (!read_more()) throw std::runtime_error("no '" + pattern + "' in:\n" + unread_);
    }
    std::string text = match.prefix().str() + match.str();
    unread_.erase(0, text.size());
    return text;
  }

  // Waits for the end. Returns the exit status, or 128 plus the signal.
  int finish() {
    while (read_more()) continue;
    int status = 0;
    waitpid(std::exchange(child_, 0), &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }

  // Whether the terminal echoes and edits lines, as a shell needs it to.
  bool is_cooked() const {
    termios settings{};
    tcgetattr(terminal_, &settings);
    return (settings.c_lflag & ICANON) != 0 && (settings.c_lflag & ECHO) != 0;
  }

 private:
  // Only a failing test ever waits this long.
  static constexpr int kPatienceMs = 240'000;

  bool read_more() {
    pollfd output{.fd = terminal_, .events = POLLIN, .revents = 0};
    if (poll(&output, 1, kPatienceMs) <= 0) return false;
    std::array<char, 4096> bytes{};
    const ssize_t count = read(terminal_, bytes.data(), bytes.size());
    if (count > 0) unread_.append(bytes.data(), static_cast<std::size_t>(count));
    std::erase(unread_, '\r');
    return count > 0;
  }

  int terminal_ = -1;
  pid_t child_ = 0;
  std::string unread_;
};

}  // namespace poolbook::test
