#include "check/guards.hpp"

#include <ucontext.h>
#include <ext/stdio_sync_filebuf.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <exception>
#include <iostream>

#include "check/execution.hpp"
#include "sim/memory.hpp"

namespace poolbook::check::guards {
namespace {

[[noreturn]] void crash(Rule rule, std::string_view text, const journal::Stack& where) {
  // Outside a run the fault is the runner's own.
  if (sim::self() == kNobody) std::_Exit(EXIT_FAILURE);
  Execution::current().recorder().stop(Violation{.rule = rule, .thread = sim::self()}, text, where);
}

void on_signal(int signal, siginfo_t* info, void* context) {
  const greg_t* const registers = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
  const auto address = static_cast<std::uintptr_t>(registers[REG_RIP]);
  // Only the pool's own code is sure to have left a frame pointer.
  const bool in_pool = sim::self() != kNobody && Execution::current().library().has_code(address);
  const journal::Stack where =
      in_pool ? Execution::current().recorder().lines().stack(
                    address + 1, static_cast<std::uintptr_t>(registers[REG_RBP]))
              : journal::Stack{};
  constexpr std::uintptr_t kFirstPage = 4096;
  const std::uintptr_t wanted = sim::memory::address_of(info->si_addr);
  if (signal == SIGABRT) crash(Rule::crashes, "The pool aborts.", where);
  if (signal == SIGFPE) crash(Rule::crashes, "The pool crashes: it divides by zero.", where);
  if (signal == SIGILL) crash(Rule::crashes, "The pool crashes on a trap.", where);
  if (sim::near_stack_end(wanted))
    crash(Rule::crashes, "The pool overflows its stack: endless recursion?", where);
  crash(wanted < kFirstPage && info->si_code != SI_KERNEL ? Rule::follows_null
                                                          : Rule::follows_invalid,
        "", where);
}

void on_terminate() {
  if (std::current_exception() != nullptr)
    crash(Rule::exception_escapes, exception_in_flight(), {});
  // GCC may give up on an exception without catching it.
  if (std::uncaught_exceptions() > 0 && sim::self() != kNobody)
    crash(Rule::exception_escapes, Execution::current().last_thrown(), {});
  crash(Rule::crashes, "The pool calls std::terminate().", {});
}

ssize_t on_print(void* /*cookie*/, const char* text, std::size_t size) {
  if (sim::self() != kNobody) Execution::current().hear({Kind::prints}, {text, size});
  return static_cast<ssize_t>(size);
}

}  // namespace

void install(bool keep_output) {
  static std::array<std::byte, std::size_t{1} << 20> handler_stack;
  const stack_t stack{handler_stack.data(), 0, handler_stack.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_sigaction = on_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT})
    sigaction(signal, &action, nullptr);
  std::set_terminate(on_terminate);
  if (keep_output) return;

  stdout = stderr = fopencookie(nullptr, "w", {nullptr, on_print, nullptr, nullptr});
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  static __gnu_cxx::stdio_sync_filebuf<char> buffer(stdout);
  for (std::ostream* stream : {&std::cout, &std::cerr, &std::clog}) stream->rdbuf(&buffer);
}

}  // namespace poolbook::check::guards
