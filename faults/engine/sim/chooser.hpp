/// @file
/// Whoever decides what happens next in a simulation.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "protocol/event.hpp"

namespace poolbook::sim {

/// One thing that could happen next.
struct Option {
  protocol::Move move;        ///< What.
  protocol::ThreadId thread;  ///< To whom.
  std::string label = {};     ///< What that thread goes on to do, or the story's own words.
};

/// Says what an option is, given its number.
using Describe = std::function<Option(std::size_t)>;

/// A moment at which more than one thing could happen. All but the free options are *disturbances*.
struct Choice {
  std::size_t options;  ///< How many things could; at least two.
  std::size_t free;     ///< Options below this disturb nothing.
  /// Those from `free` up to this are preemptions. The rest could be taken without end: a spurious
  /// wakeup or failure, or an unfair turn for a thread that spins.
  std::size_t finite;
  const Describe& describe;  ///< What each option is.
};

/// Makes the choices of one run.
class Chooser {
 public:
  virtual ~Chooser() = default;
  /// Returns a number below `choice.options`.
  virtual std::size_t choose(const Choice& choice) = 0;
};

}  // namespace poolbook::sim
