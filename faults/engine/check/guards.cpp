#include "check/guards.hpp"

#include <sys/resource.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>

#include "check/output.hpp"
#include "check/recorder.hpp"
#include "sim/races.hpp"

namespace poolbook::check::guards {
namespace {

// What one run may use. A run of a reference pool needs under a thousandth of each.
constexpr std::size_t kMostBytes = std::size_t{16} << 20;
constexpr std::size_t kBytesPerAllocation = 128;   // ThreadSanitizer's own overhead
constexpr rlim_t kLargestFile = rlim_t{64} << 20;  // for all runs together

std::size_t bytes_allocated = 0;
bool armed = false;

[[noreturn]] void unsafe(std::string_view sentence, Rule rule = Rule::crashes) {
  armed = false;
  const sim::races::Watch watch(false);
  Recorder::current().fail(rule, sentence);
}

void on_flood() {
  unsafe("The pool floods its output: over 128 KiB in one short run.",
         poolbook::protocol::Rule::exhausts);
}

void on_abort() {
  // The heap may be what is damaged, so the sentence is not built there.
  std::array<char, 256> sentence{};
  const std::string_view assertion = output::failed_assertion();
  std::snprintf(sentence.data(), sentence.size(), "The pool aborts.%s%.*s",
                assertion.empty() ? "" : " ", static_cast<int>(assertion.size()), assertion.data());
  unsafe(sentence.data());
}

void on_signal(int signal, siginfo_t* info, void* /*context*/) {
  if (signal == SIGABRT) on_abort();
  if (signal == SIGFPE) unsafe("The pool crashes: it divides by zero.");
  if (signal == SIGILL || signal == SIGTRAP) {
    unsafe("The pool crashes on a trap, as when a function ends without its return.");
  }
  if (sim::near_stack_end(info->si_addr))
    unsafe("The pool overflows its stack: endless recursion?");
  unsafe("The pool crashes: it follows a null or invalid pointer.");
}

void on_terminate() {
  unsafe(std::current_exception() != nullptr
             ? "An exception leaves a destructor or a noexcept function, which ends the program."
             : "The pool calls std::terminate().");
}

void on_exit() { unsafe("The pool ends the whole program by calling exit()."); }

void catch_signals() {
  static std::array<std::byte, std::size_t{256} << 10> handler_stack;
  stack_t stack{};
  stack.ss_sp = handler_stack.data();
  stack.ss_size = handler_stack.size();
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_sigaction = on_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) {
    sigaction(signal, &action, nullptr);
  }
}

}  // namespace

void install() {
  if (!sim::races::active())
    Recorder::current().refuse("ThreadSanitizer is missing, so races cannot be seen");
  catch_signals();
  std::set_terminate(on_terminate);
  std::atexit(on_exit);
  if (!Recorder::current().job().debugger) {
    output::capture(on_flood);
    // What bypasses the streams is lost past this size, and the watchdog ends an endless flood.
    const rlimit file{kLargestFile, kLargestFile};
    setrlimit(RLIMIT_FSIZE, &file);
    std::signal(SIGXFSZ, SIG_IGN);
  }
  armed = true;
}

void begin_run() {
  Recorder::current().made_progress();
  bytes_allocated = 0;
  std::srand(1);  // for a pool that calls rand()
  output::begin_run();
}

}  // namespace poolbook::check::guards

// NOLINTNEXTLINE(bugprone-reserved-identifier): ThreadSanitizer calls it for each allocation
extern "C" void __sanitizer_malloc_hook(const volatile void* /*address*/, std::size_t size) {
  using namespace poolbook::check::guards;
  if (!armed || !poolbook::sim::races::watched()) return;
  poolbook::check::Recorder::current().heartbeat();
  bytes_allocated += size + kBytesPerAllocation;
  if (bytes_allocated > kMostBytes) {
    unsafe("The pool allocates without end: over 16 MiB in one short run.",
           poolbook::protocol::Rule::exhausts);
  }
}
