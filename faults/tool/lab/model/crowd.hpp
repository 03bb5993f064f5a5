/// @file
/// Runs in virtual time, and the threads in them.
#pragma once

#include <cstddef>
#include <functional>

#include "sim/engine.hpp"

namespace poolbook::lab {

/// The most threads that a run may have at once. Each has a stack, and a process only so many.
inline constexpr std::size_t kMostThreads = 25'000;

/// Runs `main` in virtual time, from zero. A thread that has waited on a condition variable needs
/// `wakeup` to get going again. If any thread throws, this throws std::runtime_error, or
/// std::bad_alloc if that is what it was.
void simulate(const std::function<void()>& main, sim::Duration wakeup = {});
/// Simulated threads that end before their scope does. Declare it after everything that they use.
class Crowd {
 public:
  Crowd() = default;
  Crowd(const Crowd&) = delete;
  Crowd& operator=(const Crowd&) = delete;
  /// Waits for every thread.
  ~Crowd();

  /// Starts a thread, after `delay`.
  void start(std::function<void()> body, sim::Duration delay = {});

 private:
  std::size_t running_ = 0;
  sim::WaitList joining_;
};

}  // namespace poolbook::lab
