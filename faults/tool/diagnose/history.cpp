#include "diagnose/history.hpp"

#include <map>
#include <ranges>

namespace poolbook::diagnose {
namespace {

// The adapter writes too, but at none of the pool's lines.
bool writes(const Moment& moment) {
  return is(Kind::writes_member, Kind::writes_atomic, Kind::updates_atomic)(moment) &&
         !moment.where.empty();
}

}  // namespace

bool Call::changes_nothing() const {
  const auto count = [this](Kind kind) { return std::ranges::count(moments, kind, &Moment::kind); };
  return finished && last_line(moments) != nullptr && last(writes) == nullptr &&
         last(is(Kind::changes, Kind::signals, Kind::takes_signal)) == nullptr &&
         count(Kind::locks) == count(Kind::unlocks);
}

const Moment& Call::latest() const {
  const Moment* const found = last([](const Moment& moment) {
    return moment.kind < Kind::prints && !is(Kind::timer_fires, Kind::reads_clock)(moment);
  });
  return found != nullptr ? *found : start();
}

const Location* Call::last_effect() const {
  const Moment* const change = last(is(Kind::changes));
  const Moment* const write = last(writes);
  const Moment* const failure = last(fails);
  if (failure > change && write > failure) return line(write);
  for (const Location* effect : {line(change), line(write)}) {
    if (effect != nullptr) return effect;
  }
  return last_line(moments);
}

Stack Call::last_lines() const {
  Stack lines;
  for (const Moment* moment : std::views::reverse(moments)) {
    const Location* const own = moment->kind == Kind::runs_line ? line(moment) : nullptr;
    const auto synchronises = [own](const Moment& other) {
      return is(Kind::locks, Kind::unlocks, Kind::notifies)(other) && line(&other) == own;
    };
    if (own != nullptr && !is_brace(*own) && last(synchronises) == nullptr) lines.push_back(own);
  }
  return lines;
}

const Location* Call::last_line_beside(const Moment* moment) const {
  if (moment == nullptr || moment->where.empty()) return last_line(moments);
  return line(last([=](const Moment& other) {
    return other.where.size() == moment->where.size() && !is_brace(*other.where[0]) &&
           std::equal(other.where.begin() + 1, other.where.end(), moment->where.begin() + 1);
  }));
}

Moments Call::looks_before(const Moment* end) const {
  const Moment* const woke = last(kWakes, end);
  Moments looks;
  for (const Moment* look : moments) {
    if (end != nullptr && look >= end) break;
    if (woke != nullptr && look < woke) continue;
    if (!is(Kind::reads_member, Kind::reads_atomic, Kind::takes_signal)(*look)) continue;
    const auto rewrites = [look](const Moment& other) {
      return other.kind == Kind::writes_member && other.text == look->text &&
             line(&other) == line(look);
    };
    if (look->text.empty() || last(rewrites) != nullptr) continue;
    std::erase_if(looks, [look](const Moment* older) { return older->text == look->text; });
    looks.push_back(look);
  }
  return looks;
}

History::History(const Record& run) : record(run) {
  std::map<ThreadId, std::size_t> open;
  for (const Moment& moment : record.moments) {
    moments.push_back(&moment);
    const bool own = moment.thread < 0 && moment.thread != kNobody;
    if (starts_call(moment) || (own && !open.contains(moment.thread))) {
      open[moment.thread] = calls.size();
      calls.emplace_back();
    }
    if (!open.contains(moment.thread)) continue;
    Call& call = calls[open[moment.thread]];
    call.moments.push_back(&moment);
    call.finished = ends_call(moment);
    if (call.finished) open.erase(moment.thread);
  }
  victim = {thread_of_break(record), line_of_break(record)};
  broken = call_of(victim.thread);
}

const Call* History::call_of(ThreadId thread, const Moment* moment) const {
  const auto found = std::find_if(calls.rbegin(), calls.rend(), [&](const Call& call) {
    return call.start().thread == thread && (moment == nullptr || &call.start() <= moment);
  });
  return found == calls.rend() ? nullptr : &*found;
}

Moments History::held_by(ThreadId thread, const Moment* end) const {
  Moments held;
  for (const Moment* moment : moments) {
    if (moment == end) break;
    if (moment->thread != thread) continue;
    if (moment->kind == Kind::locks) held.push_back(moment);
    if (moment->kind != Kind::unlocks) continue;
    const Moment* const undone =
        diagnose::last(held, [&](const Moment& lock) { return lock.address == moment->address; });
    std::erase(held, undone);
  }
  return held;
}

const Moment* History::value_of(const std::string& name, const Moment* end) const {
  return last(changes(name), end);
}

Moments History::values_at(const Moments& looks) const {
  Moments values;
  for (const Moment* look : looks) {
    const Moment* const value = value_of(look->text, look);
    if (value != nullptr && value->sort() != Sort::pointer) values.push_back(value);
  }
  return values;
}

long long History::growth(const Moment& change) const {
  const Moment* const before =
      change.kind == Kind::changes ? value_of(change.text, &change) : nullptr;
  if (before == nullptr) return 0;
  // Unsigned, so that a count which has wrapped around has still gone down by one.
  return static_cast<long long>(static_cast<unsigned long long>(change.numbers[0]) -
                                static_cast<unsigned long long>(before->numbers[0]));
}

}  // namespace poolbook::diagnose
