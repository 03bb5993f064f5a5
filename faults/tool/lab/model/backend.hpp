/// @file
/// A model of a database server, and of connections to it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <vector>

#include "lab/model/dice.hpp"
#include "lab/model/gauge.hpp"
#include "sim/engine.hpp"

namespace poolbook::lab {

/// How a server, and the network on the way to it, behave. The default is ideal.
struct Server {
  std::size_t allowed = SIZE_MAX;  ///< It refuses, at once, a connection beyond this many.
  sim::Duration connect{};         ///< The length of a handshake that has a core to itself.
  std::size_t cores = SIZE_MAX;  ///< More handshakes than this share the cores, and all slow down.
  sim::Duration ping{};          ///< The length of an active check.
  sim::Duration firewall = sim::kNever;   ///< A connection that idles this long dies silently.
  sim::Duration mean_life = sim::kNever;  ///< Connections die at random, this old on average.
  double silent_share = 0;                ///< The share of those that leave the socket open.
  std::uint64_t seed = 0;                 ///< Seeds those deaths.
};

/// The server allows no more connections.
struct Refused : std::runtime_error {
  Refused() : std::runtime_error("too many connections") {}
};

/// A query met a dead connection.
struct Broken : std::runtime_error {
  Broken() : std::runtime_error("the connection is dead") {}
};

class Connection;

/// A server, and what it has seen. It must outlive its connections.
class Backend {
 public:
  /// Starts with no connection.
  explicit Backend(const Server& server) : server_(server), dice_(server.seed) {}

  /// Opens a connection, which takes time. Throws Refused.
  std::unique_ptr<Connection> connect();
  /// Closes every socket, and lets `standby` take over.
  void fail_over(const Server& standby);

  const Gauge& open() const { return open_; }              ///< Connections, half-open ones too.
  const Gauge& handshakes() const { return handshakes_; }  ///< Connections being opened.
  const Gauge& busy() const { return busy_; }              ///< Queries under way.
  std::size_t pings() const { return pings_; }             ///< Active checks so far.
  /// How many queries each connection has been sent, in the order that they were opened.
  const std::vector<std::size_t>& wear() const { return wear_; }

 private:
  friend Connection;
  void shake_hands();

  Server server_;
  Dice dice_;
  int failovers_ = 0;
  Gauge open_;
  Gauge handshakes_;
  Gauge busy_;
  std::size_t pings_ = 0;
  std::vector<std::size_t> wear_;
};

/// The object that the labs pool.
class Connection {
 public:
  /// Shakes hands. Use Backend::connect(), which keeps the server's limit.
  explicit Connection(Backend& backend);

  /// Takes `time`. Throws Broken if the connection is dead by the end of it.
  void query(sim::Duration time);
  /// The active check: a round trip, which tells the truth.
  bool ping();
  /// The passive check: free, and blind to a silent death.
  bool looks_open() const;
  /// The truth, which no real client knows.
  bool alive() const;

 private:
  bool round_trip(sim::Duration time);

  Backend& backend_;
  const Gauge::Unit counted_;
  const std::size_t number_;
  const int failovers_;
  sim::Duration last_heard_{};
  sim::Duration dies_at_ = sim::kNever;
  bool dies_silently_ = false;
};

}  // namespace poolbook::lab
