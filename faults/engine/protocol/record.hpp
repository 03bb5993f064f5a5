/// @file
/// All that was recorded of one run. Its trace and its diagnosis are both made from this.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "protocol/results.hpp"

namespace poolbook::protocol {

/// The learner's lines on a thread's stack, innermost first. They point into Record::lines.
using Stack = std::vector<const Location*>;

/// An event, with what the runner saw beside it.
struct Moment : Event {
  Stack where;                       ///< Where its thread stood.
  std::string text;                  ///< A member's name, or what was printed or thrown.
  std::string value;                 ///< For `changes`: the member's new value.
  std::vector<ObjectState> objects;  ///< Who holds what afterwards, or what the member now lists.

  /// For `changes`: what the member holds.
  Sort sort() const { return static_cast<Sort>(numbers[1]); }
};

/// One side of a race, or of a use after free.
struct Access {
  ThreadId thread = kNobody;  ///< Who.
  bool writes = false;        ///< Whether it writes, or frees.
  std::size_t moment = 0;     ///< How many moments came before it.
  Stack where = {};           ///< Where.
  std::string member = {};    ///< Of the pool, if it is one.
};

/// One run.
struct Record {
  Record() = default;
  Record(Record&&) = default;  ///< A copy's stacks would point into the original.

  std::map<std::pair<int, int>, Location> lines;  ///< Each line that is named, by file and number.
  std::vector<Moment> moments;                    ///< In order.
  std::size_t cap = 0;                            ///< The pool's.
  bool abridged = false;                          ///< Some moments did not fit.

  Violation violation = {};            ///< If it breaks: how.
  std::string detail;                  ///< The particulars of that.
  Duration time{0};                    ///< When.
  Stack where;                         ///< Where, if its thread was running.
  bool breaks_at_last_moment = false;  ///< The last moment did not come to pass: it is the break.
  Access access;                       ///< For a race or a use after free: the access that breaks.
  Access earlier_access;               ///< The other access, or the freeing.
};

}  // namespace poolbook::protocol
