#include "lab/model/crowd.hpp"

#include <fmt/format.h>

#include <exception>
#include <new>
#include <stdexcept>
#include <utility>

#include "poolbook/detail/lanes.hpp"
#include "sim/library.hpp"

namespace poolbook::lab {
namespace {

// The simulator has one run at a time.
std::size_t threads_in_run = 0;
bool out_of_memory = false;

// An exception cannot leave a simulated thread, so it ends the run instead.
void run_or_stop(const std::function<void()>& body) {
  try {
    body();
  } catch (const std::bad_alloc&) {
    out_of_memory = true;
    sim::abandon();
  } catch (const std::exception& error) {
    sim::refuse(error.what());
  }
}

}  // namespace

void simulate(const std::function<void()>& main, sim::Duration wakeup) {
  // The labs are a library of their own, so that only their locks and clocks are taken over.
  static sim::Library labs(&threads_in_run, sim::Library::Others::trusted);
  threads_in_run = 0;
  detail::numbered_threads = 0;  // they pick the tuned pool's lanes, so one run would sway the next
  if (const auto failure =
          sim::run({.library = &labs, .wakeup = wakeup}, [&] { run_or_stop(main); })) {
    throw std::runtime_error("the lab stopped: " + *failure);
  }
  if (std::exchange(out_of_memory, false)) throw std::bad_alloc();
}

Crowd::~Crowd() {
  sim::await({.action = "join", .list = &joining_, .ready = [this] { return running_ == 0; }});
}

void Crowd::start(std::function<void()> body, sim::Duration delay) {
  if (threads_in_run == kMostThreads) {
    sim::refuse(
        fmt::format("over {} requests are under way at once; lighten the load", kMostThreads));
  }
  auto counted_body = [this, body = std::move(body)] {
    run_or_stop(body);
    --threads_in_run;
    if (--running_ == 0) sim::changed(joining_);
  };
  sim::spawn(std::move(counted_body), delay);
  ++threads_in_run;
  ++running_;
}

}  // namespace poolbook::lab
