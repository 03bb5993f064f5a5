/// @file
/// What names usually mean. They find a pool's calls; they never decide a verdict.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "recognise/declarations.hpp"

namespace poolbook::recognise {

/// The words of a name, in lower case: `maxIdle_ms` has three.
class Words {
 public:
  /// Cuts `name` at underscores and capitals.
  explicit Words(std::string_view name);
  /// Whether any of them is in `list`, which has a space between words.
  bool any(std::string_view list) const;
  /// Whether all of them are.
  bool only(std::string_view list) const;

 private:
  std::vector<std::string> words_;
};

/// What a number or a duration that a pool is given is for.
enum class Role {
  limit,    ///< Its name says "at most".
  size,     ///< A number of objects: the cap, unless there is a limit too.
  minimum,  ///< How many to make at the start, or to keep.
  timeout,  ///< How long an acquire waits.
  period,   ///< Any other time.
  plenty,   ///< A limit that the stories must not meet.
  nothing,  ///< What is allowed on top of the cap.
  other,    ///< It has nothing to do with pooling: a port, or a buffer's length.
  unknown,  ///< It might be any of these.
};

/// The role of `slot`, which is a number or a duration.
Role role_of(const Slot& slot);

/// How many of the unit in `name` make a second; 0 if it names none.
long long per_second(std::string_view name);

/// How well a function's name fits a job.
enum class Fit { no, possibly, probably, surely };

Fit as_acquire(std::string_view name);  ///< For lending an object.
Fit as_release(std::string_view name);  ///< For taking one back.

}  // namespace poolbook::recognise
