/// @file
/// Example: a parking lot is a pool of spots.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

#include "../../steps/4_lease/pool.hpp"

namespace poolbook::examples {

/// Gives each car a spot of its own, from any number of gates at once.
class ParkingLot {
 public:
  /// A place for one car.
  struct Spot {
    std::size_t number;  ///< From 1.
    std::string plate;   ///< Whose car stands here.
  };

  /// The car leaves when its ticket is released or destroyed. The lot must outlive it.
  using Ticket = step4::Pool<Spot>::Lease;

  /// Throws std::invalid_argument if `spots` is zero.
  explicit ParkingLot(std::size_t spots) : spots_(lifecycle(), spots) {}

  /// Finds a spot, or nothing if the lot stays full for as long as the driver's `patience`.
  std::optional<Ticket> park(std::string plate, std::chrono::milliseconds patience) {
    try {
      Ticket ticket = spots_.acquire(patience);
      ticket->plate = std::move(plate);
      return ticket;
    } catch (const std::runtime_error&) {
      return std::nullopt;
    }
  }

  /// How many cars are inside.
  std::size_t parked() const { return spots_.stats().borrowed; }
  /// How many wait at a gate.
  std::size_t queueing() const { return spots_.stats().waiting; }

 private:
  step4::Pool<Spot>::Lifecycle lifecycle() {
    return {.make = [this] { return std::make_unique<Spot>(Spot{++painted_, ""}); },
            .validate = nullptr,
            .reset = [](Spot& spot) { spot.plate.clear(); }};
  }

  std::atomic<std::size_t> painted_ = 0;  // atomic, because make runs outside the pool's lock
  step4::Pool<Spot> spots_;
};

}  // namespace poolbook::examples
