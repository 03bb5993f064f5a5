/// @file
/// Watches a runner from outside, for what it cannot see itself: a hang or a hunger for memory in
/// code that is not instrumented.
#pragma once

#include <sys/types.h>

#include <atomic>
#include <cstdint>
#include <optional>

#include "protocol/violation.hpp"

namespace poolbook {

/// Counts only time that the runner spends running or asleep, never time that it waits for a core,
/// so a busy machine cannot cause a verdict.
class Watchdog {
 public:
  /// For a runner that raises `heartbeat` while it gets on.
  explicit Watchdog(const std::atomic<std::uint64_t>& heartbeat) : heartbeat_(heartbeat) {}

  /// Call it every 10 ms. True: kill the runner.
  bool barks_at(pid_t runner);
  /// Why it barked.
  const std::optional<protocol::Rule>& finding() const { return finding_; }

 private:
  const std::atomic<std::uint64_t>& heartbeat_;
  std::uint64_t last_beat_ = 0;
  long ticks_at_beat_ = 0;
  int samples_asleep_ = 0;
  std::optional<protocol::Rule> finding_;
};

}  // namespace poolbook
