/// @file
/// One call into the pool's code, with the book-keeping around it.
#pragma once

#include <functional>

#include "check/referee.hpp"
#include "results/journal.hpp"

namespace poolbook::check {

/// Tells the referee of a call for as long as it lives, and finds the call's lines for the trace.
class Visit {
 public:
  /// The running thread enters `pool`.
  Visit(Referee& referee, Call::Kind kind, Which pool, sim::Duration timeout = sim::kNever);
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;
  ~Visit();

  /// Adds a row to the trace, at the line where the pool's code will start.
  void announce(journal::Kind kind, std::string_view text);
  /// Runs pool code, watched for races. Returns false if it threw.
  bool run(const std::function<void()>& code);
  /// Adds a row to the trace, at the line where the pool's code ended.
  void conclude(std::string_view text);

  /// Where the pool's code started. Known only while tracing.
  const journal::Frames& start() const { return *start_; }
  /// Where it ended. Known only while tracing.
  const journal::Frames& end() const { return end_; }

 private:
  Referee& referee_;
  journal::Frames own_start_;
  journal::Frames* start_ = &own_start_;
  journal::Frames end_;
};

}  // namespace poolbook::check
