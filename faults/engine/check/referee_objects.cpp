// The rules about objects: reused, exclusive, bounded, owned and clean.
#include "check/probe.hpp"
#include "check/referee.hpp"

namespace poolbook::check {

void Referee::lend() {
  const int number = event_.object;
  if (forbid(number == kNull, {Rule::lends_null})) return;
  if (!watched_ && number > 0 && object() == nullptr) discover();
  if (forbid(object() == nullptr, {Rule::lends_stranger})) return;
  Object& lent = *object();
  forbid(lent.pool != call().start.pool, {Rule::lends_foreign, number});
  forbid(lent.destroyed(), {Rule::lends_destroyed, number});
  forbid(lent.state != State::idle, {Rule::lends_held, number, lent.holder});
  forbid(lent.in_hook != kNobody, {Rule::lends_in_hook, number, lent.in_hook});
  forbid(lent.dirty, {Rule::lends_dirty, number, lent.holder});
  forbid(lent.rejected, {Rule::lends_rejected, number});
  forbid(lent.died != 0 && lent.died < call().began && (!lent.stillborn || lent.holder != kNobody),
         {Rule::lends_dead, number});
  forbid(!watched_ && capped_ && ledger_.count(lent.pool, State::held) >= cap_,
         {Rule::lends_past_cap, number, kNobody, {static_cast<long long>(cap_)}});
  if (!habits_.own_shape || policies_) check_policies(lent);
  lent.state = State::held;
  lent.holder = event_.thread;
  lent.lent_at = event_.time;
  lent.settling = kNobody;
}

// All that is sure of an object that is seen for the first time is that it exists beside those that
// have not come back.
void Referee::discover() {
  const Which pool = call().start.pool;
  const std::size_t leaked = ledger_.count(pool, State::leaked);
  forbid(leaked > 0 && leaked + ledger_.count(pool, State::held) >= cap_,
         {Rule::leak_needs_more, kNull, kNobody, {static_cast<long long>(cap_)}});
  ledger_.objects.push_back({.number = event_.object, .pool = pool, .state = State::idle});
}

// What only the tuned pool promises: closing, lifetime and order.
void Referee::check_policies(const Object& lent) {
  const Stamp asked = call().began;
  forbid(ledger_.closed != 0 && ledger_.closed < asked, {Rule::lends_after_close, lent.number});
  const auto age = std::chrono::floor<std::chrono::milliseconds>(event_.time - lent.made_at);
  forbid(tuning_.max_lifetime.count() > 0 && age > tuning_.max_lifetime,
         {Rule::lends_expired, lent.number, kNobody, {age.count(), tuning_.max_lifetime.count()}});
  for (const Call& other : ledger_.calls) {
    const bool waits = other.acquires() && other.waited < other.timeout && other.queued != 0;
    forbid(tuning_.in_order && waits && other.queued < asked,
           {Rule::overtakes, lent.number, other.start.thread});
  }
}

void Referee::begin_make() {
  const Which pool = event_.pool;
  const auto cap = static_cast<long long>(cap_);
  Tally& counts = tally(pool);
  const std::size_t alive = ledger_.count(pool, [](const Object& o) { return o.alive(); });
  counts.peak = std::max(counts.peak, alive + 1);
  if (alive >= cap_) {
    const bool dying = ledger_.count(pool, State::destroying) > 0;
    forbid(capped_, {Rule::past_cap, kNull, kNobody, {cap, dying ? 1 : 0, told_cap_ ? 0 : 1}});
    forbid(ledger_.count(pool, State::leaked) > 0, {Rule::leak_needs_more, kNull, kNobody, {cap}});
  }

  // An object was there for this call only if it has been idle since before the call began, and no
  // overlapping acquire could have had its eye on it. Nor a thread of the pool's own.
  Call& maker = call();
  const std::size_t there = alive == 0 ? 0 : ledger_.count(pool, [&](const Object& o) {
    return o.state == State::idle && o.settling == kNobody && o.in_hook == kNobody &&
           o.idle_since < maker.began && o.died == 0 && !o.rejected && o.reset == Failure::none;
  });
  if (maker.acquires() && !own_thread_ran_ &&
      there > static_cast<std::size_t>(maker.rival_acquires)) {
    forbid(counts.replacements-- == 0, {Rule::makes_beside_idle});
  }
  ++counts.made;
  // A pool that grows may keep only so many, as long as it keeps one.
  const bool may_shed = habits_.own_shape && (ledger_.closing || (!capped_ && counts.peak > 1));
  forbid(!ledger_.broken && !may_shed && counts.made > std::max(cap_, counts.peak) + counts.retired,
         {Rule::throws_away, kNull, kNobody, {static_cast<long long>(counts.made), cap}});
  counts.made_later += maker.start.kind == Kind::constructs ? 0 : 1;
  forbid(most_made_ != 0 && counts.made_later > most_made_,
         {Rule::makes_too_many, kNull, kNobody, {static_cast<long long>(counts.made_later)}});
  forbid(ledger_.objects.size() == Probe::kMost, {Rule::makes_without_end});
  ledger_.objects.push_back({.pool = pool, .in_hook = event_.thread});
  maker.in_hook = true;
}

void Referee::end_make() {
  Object& made = *std::ranges::find(ledger_.objects.rbegin(), ledger_.objects.rend(), event_.thread,
                                    &Object::in_hook);
  call().in_hook = false;
  made.in_hook = kNobody;
  if (event_.thread < 0) own_thread_backs_off_ = event_.failure != Failure::none;
  if (event_.failure == Failure::none) {
    made.state = State::idle;
    made.number = event_.object;
    made.made_at = event_.time;
    made.settling = event_.thread;
    return;
  }
  made.state = State::gone;
  call().own_make_failed = true;
  for (Call& any : ledger_.calls) any.any_make_failed = true;
}

Object* Referee::begin_hook(Which pool) {
  Object* const found = object();
  if (forbid(found == nullptr, {Rule::hook_on_stranger})) return nullptr;
  forbid(found->pool != pool, {Rule::hook_on_foreign, found->number});
  forbid(found->destroyed(), {Rule::hook_on_destroyed, found->number});
  forbid(found->state == State::held, {Rule::hook_on_held, found->number, found->holder});
  forbid(found->in_hook != kNobody, {Rule::two_hooks, found->number, found->in_hook});
  found->in_hook = event_.thread;
  found->hook = event_.hook;
  call().in_hook = true;
  return found;
}

void Referee::begin_destroy() {
  if (forbid(object() == nullptr, {Rule::destroys_stranger})) return;
  forbid(object()->destroyed(), {Rule::destroys_twice, event_.object});
  const bool for_one_pool = &call() != &outside_ && call().start.kind != Kind::ends_thread &&
                            call().start.kind != Kind::ends_program;
  Object& doomed = *begin_hook(for_one_pool ? call().start.pool : object()->pool);
  // A pool may retire an object for its age, if it has any means of knowing that.
  if (event_.time > doomed.made_at && (call().read_clock || has_own_threads_))
    ++tally(doomed.pool).retired;
  doomed.state = State::destroying;
  reject(doomed);
}

void Referee::end_hook() {
  Object& done = *object();
  done.in_hook = kNobody;
  call().in_hook = false;
  if (event_.hook == Hook::destroy) {
    done.state = State::gone;
  } else if (event_.hook == Hook::reset && event_.failure == Failure::none) {
    done.dirty = false;
  } else if (event_.hook == Hook::reset && event_.failure == Failure::quietly) {
    kill(done, Failure::quietly);
  } else if (event_.hook == Hook::farewell || event_.failure != Failure::none) {
    reject(done);
  }
}

void Referee::reject(Object& object) {
  if (!object.rejected) ++tally(object.pool).replacements;
  object.rejected = true;
  call().met_unusable = true;
}

void Referee::kill(Object& object, Failure how) {
  ledger_.broken = true;
  if (object.died != 0) return;
  object.died = ++clock_;
  object.death = how;
}

}  // namespace poolbook::check
