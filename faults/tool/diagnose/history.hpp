/// @file
/// A Record, cut into calls: who held what, and what each member was, at any moment.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "protocol/calls.hpp"
#include "protocol/finding.hpp"

/// From events to a cause.
namespace poolbook::diagnose {

using namespace protocol;

/// Moments, in order. They all point into one Record, so pointers compare as times do.
using Moments = std::vector<const Moment*>;

/// A test for moments of any of `kinds`.
constexpr auto is(auto... kinds) {
  return [=](const Moment& moment) { return ((moment.kind == kinds) || ...); };
}
/// A test for the end of `hook`.
constexpr auto ends(Hook hook) {
  return
      [=](const Moment& moment) { return moment.kind == Kind::hook_ends && moment.hook == hook; };
}
/// A test for a change to the member called `name`, which must outlive it.
inline auto changes(const std::string& name) {
  return
      [&name](const Moment& moment) { return moment.kind == Kind::changes && moment.text == name; };
}
/// A test for the end of a wait on a condition.
inline constexpr auto kWakes =
    is(Kind::wakes, Kind::wakes_at_deadline, Kind::wakes_spuriously, Kind::times_out);
/// Whether a hook has just failed.
inline bool fails(const Moment& moment) {
  return moment.kind == Kind::hook_ends && moment.failure != Failure::none;
}

/// The last of `moments` that fits `test` and comes before `end`, or null.
const Moment* last(const Moments& moments, auto test, const Moment* end = nullptr) {
  auto next = end == nullptr ? moments.end() : std::ranges::lower_bound(moments, end);
  while (next != moments.begin()) {
    if (test(**--next)) return *next;
  }
  return nullptr;
}

/// The innermost line of `moment`, which may be null.
inline const Location* line(const Moment* moment) {
  return moment == nullptr ? nullptr : innermost(moment->where);
}
/// The line of the pool's interface through which `moment` was reached.
inline const Location* outer_line(const Moment* moment) {
  return moment == nullptr || moment->where.empty() ? nullptr : moment->where.back();
}
/// Who was where at `moment`.
inline Part part(const Moment* moment) {
  return moment == nullptr ? Part() : Part{moment->thread, line(moment)};
}

/// One call into the pool, or the whole life of one of the pool's own threads.
struct Call {
  Moments moments;        ///< Its own.
  bool finished = false;  ///< Whether it has returned or thrown.

  /// How it began.
  const Moment& start() const { return *moments.front(); }
  /// Whether it ends a loan.
  bool gives_back() const {
    return start().kind >= Kind::releases && start().kind <= Kind::assigns_over;
  }
  /// Whether it releases what its caller does not hold.
  bool releases_wrongly() const {
    return start().kind >= Kind::releases_empty && start().kind <= Kind::releases_null;
  }
  /// Whether a hook failed in it, it destroyed an object, or it threw.
  bool met_trouble() const {
    return last(fails) != nullptr || last(ends(Hook::destroy)) != nullptr ||
           last(is(Kind::throws)) != nullptr;
  }
  /// Whether it is over, and left the pool as it found it: memory, semaphores and locks.
  bool changes_nothing() const;
  /// Its last moment that fits `test` and comes before `end`, or null.
  const Moment* last(auto test, const Moment* end = nullptr) const {
    return diagnose::last(moments, test, end);
  }
  /// The last thing that it did besides running lines and using members.
  const Moment& latest() const;
  /// The line at which it last changed a member, or else other memory, or else its last line. What
  /// it did after a hook failed comes first.
  const Location* last_effect() const;
  /// The lines that it ran, latest first, but for those that lock, unlock or notify.
  Stack last_lines() const;
  /// The last line that it ran in the function in which `moment` happened.
  const Location* last_line_beside(const Moment* moment) const;
  /// Its last use of each member since it last woke and before `end`, bar `++count` and the like.
  Moments looks_before(const Moment* end) const;
};

/// One run.
struct History {
  /// `run` must outlive it.
  explicit History(const Record& run);

  /// The last call of `thread` that began by `moment`, or null.
  const Call* call_of(ThreadId thread, const Moment* moment = nullptr) const;
  /// The `locks` that `thread` had not undone before `end`.
  Moments held_by(ThreadId thread, const Moment* end = nullptr) const;
  /// The `changes` that set the value which member `name` had before `end`, or null.
  const Moment* value_of(const std::string& name, const Moment* end = nullptr) const;
  /// The same for each member that is named by `looks`, as it was at that look.
  Moments values_at(const Moments& looks) const;
  /// By how much `change` altered a number, or the size of a list.
  long long growth(const Moment& change) const;
  /// Its last moment that fits `test` and comes before `end`, or null.
  const Moment* last(auto test, const Moment* end = nullptr) const {
    return diagnose::last(moments, test, end);
  }
  /// Whether it broke one of `rules`.
  bool broke(auto... rules) const { return ((record.violation.rule == rules) || ...); }

  const Record& record;          ///< What it is made from.
  Moments moments;               ///< All of them.
  std::vector<Call> calls;       ///< In the order in which they began.
  const Call* broken = nullptr;  ///< The last call of the thread to which the break happens.
  Part victim;                   ///< That thread, and where.
};

}  // namespace poolbook::diagnose
