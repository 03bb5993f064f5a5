#include "check/referee.hpp"

namespace poolbook::check {

// A pool that retires objects by age replaces healthy ones, as if they had broken.
Referee::Referee(const Setting& setting, Capabilities capabilities, const Habits& habits)
    : cap_(std::max<std::size_t>(setting.cap, habits.fixed_cap)),
      told_cap_(covers(capabilities, kCap)),
      capped_(told_cap_ || setting.strict_cap),
      habits_(habits),
      watched_(!habits.own_shape || covers(capabilities, kWatched)),
      tuning_(setting.tuning),
      most_made_(setting.most_made),
      policies_(setting.policies),
      one_instance_(covers(capabilities, kInstance)) {
  ledger_.broken = tuning_.max_lifetime.count() > 0 || tuning_.idle_timeout.count() > 0;
}

const std::optional<Violation>& Referee::hear(const Event& event) {
  event_ = event;
  own_thread_ran_ |= event.thread < 0;
  if (habits_.own_shape) note_naps();
  if (event.kind < Kind::returns) enter();
  hear_interview();
  switch (event.kind) {
    case Kind::is_lent:
      lend();
      leave();
      break;
    case Kind::throws:
      refuse();
      leave();
      break;
    case Kind::gets_result:
    case Kind::returns: leave(); break;
    case Kind::hook_begins:
      if (event.hook == Hook::make) {
        begin_make();
      } else if (event.hook == Hook::destroy) {
        begin_destroy();
      } else {
        begin_hook(event.pool);
      }
      break;
    case Kind::hook_ends: event.hook == Hook::make ? end_make() : end_hook(); break;
    case Kind::leaks: object()->state = State::leaked; break;
    case Kind::hands_over: object()->holder = event.other; break;
    case Kind::soils:
      object()->dirty |= event.numbers[0] >= 0;
      object()->reset = event.failure;
      ledger_.broken |= event.failure != Failure::none;
      break;
    case Kind::dies:
      kill(*object(), event.failure);
      object()->stillborn = event.numbers[0] < 0;
      break;
    case Kind::breaks_make: ledger_.broken = true; break;
    case Kind::audits: ledger_.auditing = true; break;
    case Kind::at_rest: at_rest(); break;
    case Kind::nobody_wakes:
    case Kind::time_passes: time_passes(); break;
    case Kind::timer_fires: ++call().timer_wakeups; break;
    case Kind::reads_clock: call().read_clock = true; break;
    case Kind::fails_spuriously: call().alone = false; break;
    case Kind::starts_thread:
      has_own_threads_ = true;
      call().helper = event.other;
      break;
    case Kind::counts: check_stats(); break;
    case Kind::is_gone: object()->state = State::gone; break;
    case Kind::pools_gone:
      if ((habits_.own_shape && !habits_.frees) || one_instance_) break;
      for (const Object& left : ledger_.objects)
        forbid(left.alive(), {Rule::never_destroyed, left.number});
      break;
    default: break;
  }
  return violation_;
}

// Stamps count events, so only what comes of comparing them is folded.
void Referee::digest(const std::function<void(long long)>& fold) const {
  const auto flags = [&](auto... all) {
    long long bits = 0;
    fold(((bits = 2 * bits + (all ? 1 : 0)), ...));
  };
  const auto numbers = [&](auto... all) { (fold(static_cast<long long>(all)), ...); };
  flags(ledger_.broken, ledger_.auditing, ledger_.closing, ledger_.closed != 0, has_own_threads_,
        own_thread_ran_, own_thread_backs_off_);
  digest_interview(fold);
  for (const Tally& t : tallies_) numbers(t.made, t.made_later, t.retired, t.peak, t.replacements);
  for (const Object& o : ledger_.objects) {
    numbers(o.number, o.pool, o.state, o.holder, o.in_hook, o.settling, o.made_at.count(), o.death,
            o.reset);
    flags(o.dirty, o.died != 0, o.rejected, o.stillborn);
  }
  for (const Call& c : ledger_.calls) {
    numbers(c.start.thread, c.start.kind, c.start.time.count(), c.waited.count(), c.excused.count(),
            c.timer_wakeups, c.helper, c.in_hook);
    if (!c.acquires()) {
      flags(c.read_clock);
      continue;
    }
    numbers(c.rival_acquires);
    flags(c.alone, c.own_make_failed, c.any_make_failed, c.met_unusable, c.read_clock,
          ledger_.closed < c.began);
    for (const Object& o : ledger_.objects)
      flags(o.state == State::idle && o.idle_since < c.began, o.died < c.began);
    for (const Call& other : ledger_.calls)
      flags(other.queued != 0, other.queued < c.began, has_own_threads_ && other.began < c.began);
  }
}

bool Referee::forbid(bool wrong, Violation violation) {
  if (!wrong || violation_) return wrong;
  if (violation.thread == kNobody) violation.thread = event_.thread;
  violation.hook = event_.hook;
  violation_ = violation;
  return true;
}

Object* Referee::object() { return const_cast<Object*>(ledger_.object(event_.object)); }

Call& Referee::call() {
  for (Call& call : ledger_.calls) {
    if (call.start.thread == event_.thread) return call;
  }
  return outside_;
}

}  // namespace poolbook::check
