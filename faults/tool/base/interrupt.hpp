/// @file
/// Ctrl-C ends the program at once, unless that would leave a process or a file behind.
#pragma once

namespace poolbook {

/// From now on SIGINT, SIGTERM and SIGHUP wait for every Untidy. Only a program's `main` calls it.
void end_tidily_on_signals();

/// Whether such a signal is waiting. Long work under an Untidy must ask, and throw Cancelled.
bool interrupted();

/// Exists while there is something to clean up. The last to go lets a waiting signal through.
class Untidy {
 public:
  /// Holds signals back.
  Untidy();
  Untidy(const Untidy&) = delete;
  Untidy& operator=(const Untidy&) = delete;
  ~Untidy();
};

}  // namespace poolbook
