// The rules that only the tuned pool's policies add: closing, lifetime, order and the minimum.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "check/recorder.hpp"
#include "check/referee.hpp"

namespace poolbook::check {

// A pool that retires objects by age replaces healthy ones, as if they had broken.
Referee::Referee(std::size_t cap, bool capped, const Tuning& tuning)
    : cap_(cap),
      capped_(capped),
      tuning_(tuning),
      broken_(tuning.max_lifetime.count() > 0 || tuning.idle_timeout.count() > 0) {}

void Referee::check_policies(const Object& lent, const journal::Frames& where) {
  const Call& call = ledger_.call();
  const std::string& name = sim::name_of(sim::self());
  const auto fail = [&](Invariant invariant, const std::string& why) {
    recorder::fail(invariant, fmt::format("{} is lent #{}, {}.", name, lent.number, why), name,
                   where);
  };
  if (closed_ != 0 && closed_ < call.began) {
    fail(Invariant::conserved, "though the pool was closed before it asked");
  }
  const auto age = std::chrono::floor<std::chrono::milliseconds>(sim::now() - lent.made_at);
  if (tuning_.max_lifetime.count() > 0 && age > tuning_.max_lifetime) {
    fail(Invariant::clean, fmt::format("which is {} ms old and has a lifetime of {} ms",
                                       age.count(), tuning_.max_lifetime.count()));
  }
  for (std::size_t thread = 0; tuning_.in_order && thread < ledger_.calls.size(); ++thread) {
    const Call& other = ledger_.calls[thread];
    const bool waits = other.kind == Call::Kind::acquire && other.waited < other.timeout;
    if (waits && other.queued != 0 && other.queued < call.began) {
      fail(Invariant::prompt, fmt::format("ahead of {}, who was waiting before {} asked",
                                          sim::name_of(static_cast<sim::ThreadId>(thread)), name));
    }
  }
}

void Referee::check_closed() const {
  for (const Object& object : ledger_.objects) {
    if (object.state != Object::State::idle) continue;
    recorder::fail(Invariant::conserved,
                   fmt::format("The pool is closed and nobody holds #{}, yet it is not destroyed.",
                               object.number),
                   sim::name_of(sim::self()), {});
  }
}

void Referee::check_minimum(const journal::Frames& where) const {
  const std::size_t idle = ledger_.count(Which::ours, Object::State::idle);
  const std::size_t room = cap_ - ledger_.count(Which::ours, Object::State::held);
  if (idle >= std::min(tuning_.min_idle, room)) return;
  recorder::fail(
      Invariant::conserved,
      fmt::format("make works and there is room, yet upkeep leaves {} idle for a minimum "
                  "of {}.",
                  idle, tuning_.min_idle),
      sim::name_of(sim::self()), where);
}

}  // namespace poolbook::check
