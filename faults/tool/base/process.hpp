/// @file
/// Starts a program, without a shell, and sees to it that it ends.
#pragma once

#include <sys/types.h>

#include <functional>
#include <stop_token>
#include <string>
#include <vector>

namespace poolbook {

/// Thrown out of a call whose stop token was triggered, or on Ctrl-C.
struct Cancelled {};

/// A file that exists only in memory, and only as long as this object.
class MemoryFile {
 public:
  /// An empty one.
  MemoryFile();
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile();

  /// Its file descriptor.
  int descriptor() const { return descriptor_; }

 private:
  int descriptor_;
};

/// A program to run.
struct Launch {
  std::vector<std::string> arguments;  ///< The program, looked up in PATH, and its arguments.
  std::stop_token stop = {};           ///< Kills it, and throws Cancelled.
  int journal = -1;                    ///< A file that it finds open as journal::kDescriptor.
  bool limited = false;                ///< Holds it to a minute of CPU time, and to compiler_mib().
  bool interactive = false;            ///< It gets the terminal, and its output is not collected.
  std::function<bool(pid_t)> must_die = nullptr;  ///< Asked every 10 ms.
};

/// The address space of a limited program, in MiB: `$POOLBOOK_COMPILER_MIB`, or else 2048.
int compiler_mib();

/// How a program ended.
struct Exit {
  int status = 0;      ///< Its exit status, or 128 plus the signal that killed it.
  std::string output;  ///< The first MiB of its standard output and error, together.

  /// Whether it ended by a signal that no fault in a program raises, and no limit of ours.
  bool killed() const;
};

/// Runs a program to its end. Nothing that it started outlives it, and it does not outlive us.
/// At most one program per core runs at a time; other callers wait. Its `$TMPDIR` is deleted
/// after it. Throws MachineFault if it cannot be started.
Exit execute(const Launch& launch);

}  // namespace poolbook
