/// @file
/// What every lab is written with, and the flags that several share.
#pragma once

#include <fmt/format.h>

#include <chrono>

#include "lab/lab.hpp"
#include "lab/model/fleet.hpp"
#include "lab/model/replica.hpp"
#include "lab/table.hpp"

namespace poolbook::lab {

using namespace std::chrono_literals;

/// The length of a handshake.
inline constexpr Flag kConnect{"connect-ms", "Time to open a connection", 50, 0, 1000, 1ms};
/// The size of a fleet.
inline constexpr Flag kReplicas{"replicas", "Processes, each with a pool", 20, 1, 200};

/// `--cap`, with a lab's own default.
constexpr Flag cap_flag(double initial) {
  return {"cap", "Most connections in a pool", initial, 2, 100};
}
/// `--allowed`, with a lab's own default.
constexpr Flag allowed_flag(double initial) {
  return {"allowed", "Connections that the server allows", initial, 1, 1000};
}
/// `--rate`, with a lab's own default.
constexpr Flag rate_flag(double initial) {
  return {"rate", "Requests a second to one pool", initial, 1, 10'000};
}
/// `--query-ms`, with a lab's own default.
constexpr Flag query_flag(double initial) {
  return {"query-ms", "Time that a query takes, on average", initial, 0.01, 1000, 1ms};
}
/// `--length-s`, with a lab's own default.
constexpr Flag length_flag(double initial) {
  return {"length-s", "Virtual time that requests keep coming", initial, 1, 3600, 1s};
}

/// Dice that draw the same for every run of one lab.
inline Dice dice_for(const Settings& settings) { return Dice(settings.count(kSeed)); }

}  // namespace poolbook::lab
