#include "base/interrupt.hpp"

#include <atomic>
#include <csignal>

namespace poolbook {
namespace {

std::atomic<int> waiting_signal = 0;
std::atomic<int> untidy_things = 0;

void end_if_tidy() {
  if (waiting_signal == 0 || untidy_things > 0) return;
  std::signal(waiting_signal, SIG_DFL);
  std::raise(waiting_signal);
}

void on_ending_signal(int signal) {
  waiting_signal = signal;
  end_if_tidy();
}

}  // namespace

void end_tidily_on_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // One that is ignored, as under nohup, stays so.
    if (std::signal(signal, on_ending_signal) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

bool interrupted() { return waiting_signal != 0; }

Untidy::Untidy() { ++untidy_things; }

Untidy::~Untidy() {
  --untidy_things;
  end_if_tidy();
}

}  // namespace poolbook
