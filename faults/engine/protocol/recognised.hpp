/// @file
/// What was found in the files of a pool that has its author's own shape.
#pragma once

#include <string>

#include "protocol/habits.hpp"

namespace poolbook {

/// What an acquire does when every object is on loan. Each is a design, and none is a bug.
enum class WhenFull {
  blocks,     ///< It waits until one comes back.
  times_out,  ///< It waits for a while.
  refuses,    ///< It gives up at once.
  grows,      ///< It makes another.
  breaks,     ///< It went wrong when that was tried, so it is held to waiting.
};

/// A pool's class, its calls, and how it behaves. A call that it lacks is empty.
struct Recognised {
  std::string class_name;   ///< With its namespace.
  std::string built;        ///< The expression that builds it.
  std::string acquire;      ///< Such as "get()", or "get(), get_for(timeout)".
  std::string try_acquire;  ///< The call that never waits.
  std::string release;      ///< Empty if the handle gives back by itself.
  std::string close;        ///< The call that closes it.
  std::string object;       ///< The author's class of the objects, if it is known.
  std::string limit;        ///< The parameter that is given the cap, if its name says "at most".
  std::string adapter;      ///< All of that as C++. Empty if the author wrote the adapter.

  bool has_base = false;  ///< Whether `object` derives from poolbook::Object.

  WhenFull when_full = WhenFull::blocks;  ///< As measured.
  bool throws = false;                    ///< Whether it gives up by throwing.
  bool synchronises = true;               ///< Whether it used any lock, semaphore or atomic.
  protocol::Habits habits = {};           ///< What it is judged by.
};

}  // namespace poolbook
