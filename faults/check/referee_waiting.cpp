// The rules about calls, time and slots: prompt and conserved.
#include <fmt/core.h>

#include <chrono>

#include "check/recorder.hpp"
#include "check/referee.hpp"

namespace poolbook::check {
namespace {

// A pool may round its deadline to whole milliseconds, either way.
constexpr sim::Duration kSlack = std::chrono::milliseconds(2);
// Before step 4 acquire() takes no timeout. A pool may still give up, after longer than this.
constexpr sim::Duration kShortestOwnTimeout = std::chrono::seconds(10);
// A wait that ends this often by a timer, and starts again, is a poll.
constexpr int kMostTimerWakeups = 4;

long long in_ms(sim::Duration time) {
  return std::chrono::round<std::chrono::milliseconds>(time).count();
}

bool asleep(const Call& call) { return call.kind != Call::Kind::none && !call.in_hook; }

// With no frames, the report shows the line at which the thread was last seen.
[[noreturn]] void blame(sim::ThreadId thread, Invariant invariant, const std::string& what) {
  const std::string& name = sim::name_of(thread);
  recorder::fail(invariant, fmt::format("{} {}.", name, what), name, {});
}

}  // namespace

void Referee::enter(Call::Kind kind, Which pool, sim::Duration timeout) {
  Call call{.kind = kind,
            .pool = pool,
            .began = ++ledger_.clock,
            .started = sim::now(),
            .timeout = timeout,
            .timer_wakeups = sim::timer_wakeups(sim::self())};
  for (Call& other : ledger_.calls) {
    if (other.kind == Call::Kind::none || other.pool != pool) continue;
    call.alone = other.alone = false;
    if (other.kind == Call::Kind::acquire) ++call.rival_acquires;
    if (kind == Call::Kind::acquire) ++other.rival_acquires;
  }
  ledger_.call() = call;
}

void Referee::leave() {
  ledger_.call().kind = Call::Kind::none;
  const sim::ThreadId thread = sim::self();
  for (Object& object : ledger_.objects) {
    if (object.settling != thread) continue;
    object.settling = sim::kNobody;
    object.idle_since = ++ledger_.clock;
  }
}

// A leaked object's slot counts as free: nobody is using it.
std::size_t Referee::free_slots(Which pool) const {
  if (!capped_) return cap_;
  const std::size_t taken = ledger_.count(pool, [](const Object& object) {
    return object.state == Object::State::held || object.in_hook != sim::kNobody;
  });
  return taken < cap_ ? cap_ - taken : 0;
}

void Referee::refuse(const journal::Frames& where) {
  const Call& call = ledger_.call();
  if (call.any_make_failed || closing_) return;
  const std::string& name = sim::name_of(sim::self());
  const auto fail = [&](const std::string& what) {
    recorder::fail(auditing_ ? Invariant::conserved : Invariant::prompt,
                   fmt::format("{}'s acquire() throws {}.", name, what), name, where);
  };
  const sim::Duration elapsed = sim::now() - call.started;
  if (call.timeout == sim::kNever) {
    if (elapsed > kShortestOwnTimeout) return;
    fail("where it should wait, or lend an object");
  }
  if (elapsed + kSlack < call.timeout) {
    if (call.met_unusable) fail("after a hook failed, where it should go on to another object");
    fail(fmt::format("after {} ms of a timeout of {} ms", in_ms(elapsed), in_ms(call.timeout)));
  }
  if (call.alone && !call.met_unusable && elapsed <= kSlack && free_slots(call.pool) > 0) {
    fail("without trying, though a slot is free");
  }
}

void Referee::at_rest() {
  for (std::size_t thread = 0; thread < ledger_.calls.size(); ++thread) {
    Call& call = ledger_.calls[thread];
    if (!asleep(call) || call.own_make_failed) continue;
    check_sleeper(static_cast<sim::ThreadId>(thread), call);
    if (call.queued == 0) call.queued = ++ledger_.clock;
  }
  if (closed_ != 0 && only_sleepers()) check_closed();
}

void Referee::check_sleeper(sim::ThreadId thread, const Call& call) const {
  if (call.kind == Call::Kind::release) {
    blame(thread, Invariant::prompt, "is stuck giving an object back, while nobody can run");
  }
  if (call.kind != Call::Kind::acquire) return;
  if (closing_) blame(thread, Invariant::prompt, "sleeps on though the pool is closed");
  if (free_slots(call.pool) > 0) {
    if (ledger_.count(call.pool, Object::State::leaked) > 0) {
      blame(thread, Invariant::conserved, "waits for a leaked object, which never comes back");
    }
    if (auditing_) {
      blame(thread, Invariant::conserved,
            fmt::format("cannot borrow the full cap of {}, though everyone else is done: a slot "
                        "is lost",
                        cap_));
    }
    const bool stalled = ledger_.count(call.pool, [](const Object& object) {
      return object.in_hook != sim::kNobody;
    }) > 0;
    blame(thread, Invariant::prompt,
          stalled ? "waits all through another thread's slow hook, though a slot is free"
                  : "is still blocked though a slot is free, and nobody is about to wake it");
  }
  if (sim::timer_wakeups(thread) - call.timer_wakeups > kMostTimerWakeups) {
    blame(thread, Invariant::prompt, "polls: it wakes on a timer, looks, and sleeps again");
  }
}

void Referee::time_passed(std::optional<sim::Duration> time) {
  for (std::size_t index = 0; index < ledger_.calls.size(); ++index) {
    Call& call = ledger_.calls[index];
    if (!asleep(call)) continue;
    const auto thread = static_cast<sim::ThreadId>(index);
    if (!time) blame(thread, Invariant::prompt, "waits for ever");
    call.waited += *time;
    if (call.waited - kSlack > call.timeout) {
      blame(thread, Invariant::prompt,
            fmt::format("is still waiting after {} ms, though its timeout was {} ms",
                        in_ms(call.waited), in_ms(call.timeout)));
    }
  }
}

bool Referee::only_sleepers() const {
  for (const Call& call : ledger_.calls) {
    if (call.kind == Call::Kind::none) continue;
    if (call.kind != Call::Kind::acquire || call.in_hook || call.own_make_failed) return false;
  }
  return true;
}

void Referee::check_stats(const Counts& counts, const journal::Frames& where) const {
  const auto number = [&](auto test) {
    return static_cast<long long>(ledger_.count(Which::ours, test));
  };
  const long long idle = number([](const Object& o) { return o.state == Object::State::idle; });
  const long long held = number([](const Object& o) { return o.state == Object::State::held; });
  // An unusable object that the pool has yet to destroy may be counted as idle, or not.
  const long long doomed = number([](const Object& o) { return o.alive() && o.condemned; });
  long long waiting = 0;
  for (const Call& call : ledger_.calls) {
    waiting += call.kind == Call::Kind::acquire && call.pool == Which::ours ? 1 : 0;
  }
  if (counts.idle <= idle && counts.idle >= idle - doomed && counts.borrowed == held &&
      counts.waiting == waiting) {
    return;
  }
  recorder::fail(
      Invariant::conserved,
      fmt::format("stats() says {} idle, {} borrowed and {} waiting, but the true counts "
                  "are {}, {} and {}.",
                  counts.idle, counts.borrowed, counts.waiting, idle, held, waiting),
      sim::name_of(sim::self()), where);
}

void Referee::pools_gone() const {
  for (const Object& object : ledger_.objects) {
    if (!object.alive()) continue;
    recorder::fail(Invariant::conserved,
                   fmt::format("The pool is gone, and #{} was never destroyed.", object.number));
  }
}

}  // namespace poolbook::check
