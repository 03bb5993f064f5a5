/// @file
/// The simulated `osyncstream`. The real one takes a real mutex, which the checker would refuse.
#pragma once

#include <ostream>
#include <sstream>

#include "sim/races.hpp"

namespace poolbook::sim::standard {

class osyncstream : public std::ostringstream {
 public:
  explicit osyncstream(std::ostream& target) : target_(target) {}
  ~osyncstream() override { emit(); }

  void emit() {
    const races::Watch watch(false);  // no thread can switch in here, so it is synchronised
    target_ << view();
    str({});
  }

 private:
  std::ostream& target_;
};

}  // namespace poolbook::sim::standard
