/// @file
/// Questions about a Record that its trace and its diagnosis both ask. Every line named here ran.
#pragma once

#include <algorithm>
#include <cstddef>

#include "protocol/record.hpp"

namespace poolbook::protocol {

/// The first line of `stack`, or null.
inline const Location* innermost(const Stack& stack) {
  return stack.empty() ? nullptr : stack.front();
}

/// Whether `line` only closes a scope. The compiler puts destructors there.
inline bool is_brace(const Location& line) {
  return line.source.find_first_not_of("}); \t") == std::string::npos;
}

/// The moments of `thread` before `end`, back to the start of the call that it was then in.
inline std::vector<const Moment*> call_before(const Record& record, ThreadId thread,
                                              std::size_t end) {
  std::vector<const Moment*> call;
  while (end > 0 && (call.empty() || !starts_call(*call.back()))) {
    if (record.moments[--end].thread == thread) call.push_back(&record.moments[end]);
  }
  std::ranges::reverse(call);
  return call;
}

/// The last line of `call` that is no mere brace. With `returning`, its outermost `return` is best.
inline const Location* last_line(const std::vector<const Moment*>& call, bool returning = false) {
  const Moment* last = nullptr;
  const Moment* exit = nullptr;
  for (const Moment* moment : call) {
    if (moment->kind != Kind::runs_line || moment->where.empty()) continue;
    const Location& line = *moment->where.front();
    if (last == nullptr || !is_brace(line)) last = moment;
    const bool outermost = moment->where.size() == 1;
    if (returning && outermost && line.source.find("return") != std::string::npos) exit = moment;
  }
  return last == nullptr ? nullptr : (exit != nullptr ? exit : last)->where.front();
}

/// The moment of `call` at which its last exception was thrown, or null.
inline const Moment* last_throw(const std::vector<const Moment*>& call) {
  const auto found = std::find_if(call.rbegin(), call.rend(), [](const Moment* moment) {
    return moment->kind == Kind::raises ||
           (moment->kind == Kind::hook_ends && moment->failure > Failure::quietly);
  });
  return found == call.rend() ? nullptr : *found;
}

/// The line to show for a moment: for the start of a call its first, and for the end its last.
inline const Location* line_of(const Record& record, std::size_t index) {
  const Moment& moment = record.moments[index];
  if (ends_call(moment)) {
    const std::vector<const Moment*> call = call_before(record, moment.thread, index);
    const Moment* const thrown = moment.kind == Kind::throws ? last_throw(call) : nullptr;
    return thrown != nullptr ? innermost(thrown->where)
                             : last_line(call, moment.kind != Kind::throws);
  }
  for (std::size_t next = index + 1; starts_call(moment) && next < record.moments.size(); ++next) {
    const Moment& later = record.moments[next];
    if (later.thread != moment.thread || ends_call(later)) break;
    if (later.kind == Kind::runs_line) return innermost(later.where);
  }
  return innermost(moment.where);
}

/// The thread to which the break happens.
inline ThreadId thread_of_break(const Record& record) {
  if (record.violation.thread != kNobody) return record.violation.thread;
  return record.moments.empty() ? 0 : record.moments.back().thread;
}

/// The line at which it happens, or at which that thread was last seen.
inline const Location* line_of_break(const Record& record) {
  if (!record.where.empty()) return record.where.front();
  const std::vector<const Moment*> call =
      call_before(record, thread_of_break(record), record.moments.size());
  if (call.empty()) return nullptr;
  if (ends_call(*call.back()))
    return line_of(record, static_cast<std::size_t>(call.back() - record.moments.data()));
  const Moment* const thrown =
      record.violation.rule == Rule::exception_escapes ? last_throw(call) : nullptr;
  if (thrown != nullptr) return innermost(thrown->where);
  const auto seen = std::find_if(call.rbegin(), call.rend(),
                                 [](const Moment* moment) { return !moment->where.empty(); });
  return seen == call.rend() ? nullptr : (*seen)->where.front();
}

}  // namespace poolbook::protocol
