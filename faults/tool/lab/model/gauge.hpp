/// @file
/// A count that remembers its past.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "lab/model/window.hpp"

namespace poolbook::lab {

/// A count that goes up and down in virtual time, such as that of open connections.
class Gauge {
 public:
  /// Adds one to a gauge for as long as it lives.
  class Unit {
   public:
    /// Counts one more.
    explicit Unit(Gauge& gauge) : gauge_(gauge) { gauge_.move_to(gauge_.level() + 1); }
    Unit(const Unit&) = delete;
    Unit& operator=(const Unit&) = delete;
    /// Counts one less.
    ~Unit() { gauge_.move_to(gauge_.level() - 1); }

   private:
    Gauge& gauge_;
  };

  /// The count now.
  std::size_t level() const { return steps_.back().level; }
  /// The highest count in `window`.
  std::size_t peak(Window window = {}) const;
  /// The lowest count in `window`.
  std::size_t trough(Window window) const;
  /// The count, averaged over `window`.
  double mean(Window window) const;
  /// The moments in `window` at which it went up, in order.
  std::vector<sim::Duration> rise_times(Window window) const;
  /// How often it went up in `window`.
  std::size_t rises(Window window = {}) const { return rise_times(window).size(); }

 private:
  struct Step {
    sim::Duration when;
    std::size_t level;
  };

  void move_to(std::size_t level) { steps_.push_back({sim::now(), level}); }
  // The last step before `window`, then those in it.
  std::span<const Step> during(Window window) const;

  std::vector<Step> steps_{{sim::Duration::min(), 0}};
};

}  // namespace poolbook::lab
