#include "base/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <optional>
#include <string_view>

#include "base/files.hpp"
#include "base/interrupt.hpp"
#include "base/machine.hpp"
#include "base/parallel.hpp"
#include "protocol/journal.hpp"

namespace poolbook {
namespace {

constexpr int kCannotStart = 127;
constexpr off_t kMostOutput = 1 << 20;

int or_throw(int result, const char* call) {
  if (result < 0) throw MachineFault(fmt::format("{}: {}", call, std::strerror(errno)));
  return result;
}

// The right to one core.
class Seat {
 public:
  Seat() {
    std::unique_lock lock(mutex_);
    freed_.wait(lock, [] { return taken_ < cores(); });
    ++taken_;
  }
  ~Seat() {
    const std::lock_guard lock(mutex_);
    --taken_;
    freed_.notify_one();
  }

 private:
  static inline std::mutex mutex_;
  static inline std::condition_variable freed_;
  static inline std::size_t taken_ = 0;
};

// Messages are parsed, so they must be in English, and nobody's settings may change a verdict.
std::vector<const char*> environment(bool interactive, const std::string& tmpdir) {
  std::vector<const char*> variables;
  if (!tmpdir.empty()) variables.push_back(tmpdir.c_str());
  if (!interactive) variables.push_back("LC_ALL=C");
  for (char** variable = environ; *variable != nullptr; ++variable) {
    const std::string_view text = *variable;
    if (!text.starts_with("LC_ALL=") && !text.starts_with("TMPDIR=")) {
      variables.push_back(*variable);
    }
  }
  variables.push_back(nullptr);
  return variables;
}

void set_limit(int resource, rlim_t most, rlim_t grace = 0) {
  const rlimit limit{most, most + grace};
  setrlimit(resource, &limit);
}

// Runs between vfork and exec, in our memory, so it must not allocate or write to that.
void prepare_child(const Launch& launch, int output) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // The same addresses in every run. ThreadSanitizer also needs this on some kernels.
  personality(ADDR_NO_RANDOMIZE);
  set_limit(RLIMIT_CORE, 0);
  if (launch.limited) {
    set_limit(RLIMIT_CPU, 60, 5);  // with the grace it ends by SIGXCPU, and not by SIGKILL
    set_limit(RLIMIT_AS, static_cast<rlim_t>(compiler_mib()) << 20);
  }
  if (!launch.interactive) {
    setpgid(0, 0);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
  }
  if (launch.journal >= 0) fcntl(dup2(launch.journal, journal::kDescriptor), F_SETFD, 0);
}

pid_t start(const Launch& launch, int output, const std::optional<Temporary>& folder) {
  std::vector<const char*> arguments;
  arguments.reserve(launch.arguments.size() + 1);
  for (const std::string& argument : launch.arguments) arguments.push_back(argument.c_str());
  arguments.push_back(nullptr);
  const std::string tmpdir = folder ? "TMPDIR=" + folder->path().string() : "";
  const std::vector<const char*> variables = environment(launch.interactive, tmpdir);
  // A check starts dozens of programs, and fork() would copy our page tables for each.
  const pid_t child = vfork();  // NOLINT(bugprone-unsafe-functions)
  if (child != 0) return or_throw(child, "vfork");
  prepare_child(launch, output);
  execvpe(arguments[0], const_cast<char**>(arguments.data()), const_cast<char**>(variables.data()));
  _exit(kCannotStart);
}

bool is_cancelled(const Launch& launch) { return launch.stop.stop_requested() || interrupted(); }

int wait_for(pid_t child, const Launch& launch) {
  constexpr int kPauseMs = 10;  // it ends with the child
  pollfd end{static_cast<int>(syscall(SYS_pidfd_open, child, 0)), POLLIN, 0};
  // The child is left unreaped until its group is killed, so that its number cannot be reused.
  for (siginfo_t ended{};; poll(&end, 1, kPauseMs)) {
    waitid(P_PID, static_cast<id_t>(child), &ended, WEXITED | WNOHANG | WNOWAIT);
    if (ended.si_pid != 0 || is_cancelled(launch)) break;
    if (launch.must_die && launch.must_die(child)) break;
  }
  close(end.fd);
  kill(child, SIGKILL);
  kill(-child, SIGKILL);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace

MemoryFile::MemoryFile() : descriptor_(or_throw(memfd_create("poolbook", MFD_CLOEXEC), "memfd")) {}

MemoryFile::~MemoryFile() { close(descriptor_); }

int compiler_mib() {
  const char* mib = std::getenv("POOLBOOK_COMPILER_MIB");
  return mib != nullptr && std::atoi(mib) > 0 ? std::atoi(mib) : 2048;
}

bool Exit::killed() const {
  const int signal = status - 128;
  return signal == SIGKILL || signal == SIGTERM || signal == SIGINT || signal == SIGHUP ||
         signal == SIGQUIT;
}

Exit execute(const Launch& launch) {
  const Untidy untidy;
  const Seat seat;
  if (is_cancelled(launch)) throw Cancelled();
  // A compiler that is killed cannot delete its own files. A runner makes none.
  std::optional<Temporary> folder;
  if (launch.journal < 0) folder.emplace();
  const MemoryFile output;
  Exit result{.status = wait_for(start(launch, output.descriptor(), folder), launch), .output = {}};
  if (is_cancelled(launch)) throw Cancelled();
  result.output.resize(
      static_cast<std::size_t>(std::min(lseek(output.descriptor(), 0, SEEK_END), kMostOutput)));
  if (pread(output.descriptor(), result.output.data(), result.output.size(), 0) < 0)
    result.output.clear();
  if (result.status == kCannotStart && result.output.empty() && !launch.must_die) {
    throw MachineFault(fmt::format("cannot start {}; is it installed?", launch.arguments[0]));
  }
  return result;
}

}  // namespace poolbook
