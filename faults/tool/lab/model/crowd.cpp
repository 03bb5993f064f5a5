#include "lab/model/crowd.hpp"

#include <fmt/core.h>

#include <exception>
#include <stdexcept>
#include <utility>

namespace poolbook::lab {
namespace {

// The simulator has one run at a time.
struct {
  sim::Duration wakeup{};
  std::size_t threads = 0;
} this_run;

// An exception cannot leave a simulated thread, so it ends the run instead.
void run_or_stop(const std::function<void()>& body) {
  try {
    body();
  } catch (const std::exception& error) {
    sim::stop(sim::Trouble::misuse, error.what());
  }
}

}  // namespace

void simulate(const std::function<void()>& main, sim::Duration wakeup) {
  this_run = {.wakeup = wakeup};
  if (const auto failure = sim::run({}, [&] { run_or_stop(main); })) {
    throw std::runtime_error("the lab stopped: " + failure->what);
  }
}

sim::Duration wakeup_time() { return this_run.wakeup; }

Crowd::~Crowd() {
  sim::await({.action = "join", .list = &joining_, .ready = [this] { return running_ == 0; }});
}

void Crowd::start(std::function<void()> body, sim::Duration delay) {
  if (this_run.threads == kMostThreads) {
    sim::stop(
        sim::Trouble::unsupported,
        fmt::format("over {} requests are under way at once; lighten the load", kMostThreads));
  }
  auto counted_body = [this, body = std::move(body)] {
    run_or_stop(body);
    --this_run.threads;
    if (--running_ == 0) sim::changed(joining_);
  };
  sim::spawn(std::move(counted_body), delay);
  ++this_run.threads;
  ++running_;
}

}  // namespace poolbook::lab
