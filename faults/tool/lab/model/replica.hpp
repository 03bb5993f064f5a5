/// @file
/// One process of a service: the tuned pool, and the thread that keeps it up.
#pragma once

#include <chrono>
#include <cstddef>

#include "lab/model/backend.hpp"
#include "lab/model/crowd.hpp"
#include "lab/model/log.hpp"
#include "lab/model/pools.hpp"
#include "lab/model/traffic.hpp"

namespace poolbook::lab {

/// A timeout that no lab reaches.
inline constexpr std::chrono::milliseconds kPatient = std::chrono::years(1);

/// The tuned pool, lending connections to one backend. Use it inside simulate().
class Replica {
 public:
  /// Returns after a first round of upkeep, so a pool with Options::min_idle starts warm.
  Replica(Backend& backend, std::size_t cap, Options options = {});
  /// Stops the upkeep, and closes every connection.
  ~Replica();

  /// Borrows, queries and gives back. It logs the time spent in `acquire` as the delay.
  void serve(sim::Duration query, Log& log, sim::Duration timeout = kPatient,
             Priority priority = Priority::normal);
  /// A handler that calls serve().
  Handler handler(Log& log, sim::Duration timeout = kPatient);

  /// The pool itself.
  Pool<Connection>& pool() { return pool_; }
  /// The time that callers, rather than upkeep, have spent on pings.
  sim::Duration callers_pinging() const { return callers_pinging_; }

 private:
  bool ping(Connection& connection);
  void keep_up(sim::Duration pause);

  sim::Duration callers_pinging_{};
  Pool<Connection> pool_;
  bool stopping_ = false;
  sim::WaitList resting_;
  sim::ThreadId upkeep_id_ = sim::kNobody;
  Crowd upkeep_;
};

}  // namespace poolbook::lab
