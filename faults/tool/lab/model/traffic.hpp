/// @file
/// Requests that keep coming, however slowly they are served.
#pragma once

#include <cstddef>
#include <functional>

#include "lab/model/dice.hpp"
#include "sim/engine.hpp"

namespace poolbook::lab {

/// One request, given how long its query takes. It runs on a thread of its own.
using Handler = std::function<void(sim::Duration query)>;

/// Requests that arrive independently of each other.
struct Stream {
  double rate;           ///< How many a second, on average.
  sim::Duration query;   ///< The mean length of a query.
  sim::Duration length;  ///< For how long they come.
};

/// Bursts of requests, with lulls between.
struct Bursts {
  std::size_t count;     ///< How many bursts.
  sim::Duration lull;    ///< The mean time from one to the next.
  std::size_t size;      ///< The requests in each.
  sim::Duration spread;  ///< They all arrive within this time.
  sim::Duration query;   ///< The length of every query.
};

/// Sends the requests, and returns when the last has ended. Nothing that `handle` does changes
/// what is drawn, so with equal dice every policy meets the same traffic.
void send(const Stream& stream, Dice dice, const Handler& handle);
/// The same for bursts. The first is sent at once.
void send(const Bursts& bursts, Dice dice, const Handler& handle);

}  // namespace poolbook::lab
