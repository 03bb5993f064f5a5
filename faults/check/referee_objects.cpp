// The rules about objects: reused, exclusive, bounded, owned and clean.
#include <fmt/core.h>

#include <algorithm>

#include "check/recorder.hpp"
#include "check/referee.hpp"

namespace poolbook::check {
namespace {

using State = Object::State;

const std::string& me() { return sim::name_of(sim::self()); }

bool usable(const Object& object) {
  return object.died == 0 && !object.condemned && object.reset == Mishap::none;
}

}  // namespace

Object* Referee::find(const Probe* probe) {
  const std::size_t index = Probe::index_of(probe);
  return index < ledger_.objects.size() ? &ledger_.objects[index] : nullptr;
}

Object& Referee::lend(const Probe* probe, const journal::Frames& where) {
  const auto fail = [&](Invariant invariant, const std::string& what) {
    recorder::fail(invariant, fmt::format("{} is lent {}.", me(), what), me(), where);
  };
  const Call& call = ledger_.call();
  Object* found = find(probe);
  if (probe == nullptr) fail(Invariant::owned, "a null pointer");
  if (found == nullptr) fail(Invariant::owned, "something that this pool never made");
  Object& object = *found;
  const auto wrong = [&](Invariant invariant, const std::string& why) {
    fail(invariant, fmt::format("#{}, {}", object.number, why));
  };
  if (object.pool != call.pool) wrong(Invariant::owned, "which another pool made");
  if (object.state == State::gone || object.state == State::destroying) {
    wrong(Invariant::owned, "which the pool has destroyed");
  }
  if (object.state != State::idle) {
    wrong(Invariant::exclusive, object.holder == sim::self()
                                    ? "which it already holds"
                                    : "which " + sim::name_of(object.holder) + " still holds");
  }
  if (object.in_hook != sim::kNobody) {
    wrong(Invariant::exclusive, "while " + sim::name_of(object.in_hook) + " runs a hook on it");
  }
  if (object.dirty) {
    wrong(Invariant::clean, "with the state that " + sim::name_of(object.holder) + " left in it");
  }
  if (object.condemned) wrong(Invariant::clean, "although a hook found it unusable");
  if (object.died != 0 && object.died < call.began) {
    wrong(Invariant::clean, "which was dead before " + me() + " asked");
  }
  check_policies(object, where);
  object.state = State::held;
  object.holder = sim::self();
  object.settling = sim::kNobody;
  return object;
}

void Referee::take_back(Object& object) {
  object.state = State::idle;
  object.settling = sim::self();
}

std::size_t Referee::begin_make(Which pool) {
  recorder::keep_alive();
  check_cap(pool);
  check_reuse(pool);
  if (ledger_.objects.size() == Probe::kMost) {
    recorder::outcome().runaway = true;
    recorder::fail(Invariant::prompt, fmt::format("{} calls make again and again.", me()));
  }
  ledger_.objects.push_back({.pool = pool, .in_hook = sim::self()});
  ledger_.call().in_hook = true;
  return ledger_.objects.size() - 1;
}

void Referee::check_cap(Which pool) {
  const std::size_t alive = ledger_.count(pool, [](const Object& o) { return o.alive(); });
  tally(pool).peak = std::max(tally(pool).peak, alive + 1);
  if (alive < cap_) return;
  if (capped_) {
    const bool dying = ledger_.count(pool, State::destroying) > 0;
    recorder::fail(Invariant::bounded,
                   fmt::format("{} starts to make one more object, past the cap of {}{}.", me(),
                               cap_, dying ? ": a destructor is still running" : ""));
  }
  if (ledger_.count(pool, State::leaked) > 0) {
    recorder::fail(Invariant::conserved,
                   fmt::format("A leaked object never comes back, so {} needs one more than the {} "
                               "that the backend allows.",
                               me(), cap_));
  }
}

// An object was there for this call only if it has been idle since before the call began, and no
// overlapping acquire could have had its eye on it.
void Referee::check_reuse(Which pool) {
  const Call& call = ledger_.call();
  Tally& counts = tally(pool);
  const auto there = [&](const Object& object) {
    return object.state == State::idle && object.settling == sim::kNobody &&
           object.idle_since < call.began && usable(object);
  };
  if (call.kind == Call::Kind::acquire &&
      ledger_.count(pool, there) > static_cast<std::size_t>(call.rival_acquires)) {
    if (counts.replacements == 0) {
      recorder::fail(Invariant::reused,
                     fmt::format("{} makes a new object while a healthy one is idle.", me()));
    }
    --counts.replacements;
  }
  if (!broken_ && counts.made >= std::max(cap_, counts.peak)) {
    recorder::fail(Invariant::reused,
                   fmt::format("{} makes object number {} for a cap of {}: the pool throws healthy "
                               "objects away.",
                               me(), counts.made + 1, cap_));
  }
  ++counts.made;
}

void Referee::end_make(Object& object, bool made) {
  Call& call = ledger_.call();
  call.in_hook = false;
  object.in_hook = sim::kNobody;
  object.state = made ? State::idle : State::gone;
  if (made) {
    object.number = ++numbered_;
    object.made_at = sim::now();
    object.settling = sim::self();
  } else {
    call.own_make_failed = true;
    for (Call& any : ledger_.calls) any.any_make_failed = true;
  }
}

Object& Referee::begin_hook(Which pool, const Probe* probe, const char* hook) {
  Object* object = find(probe);
  const auto fail = [&](Invariant invariant, const std::string& what) {
    recorder::fail(invariant, fmt::format("{} runs {} on {}.", me(), hook, what));
  };
  if (object == nullptr) fail(Invariant::safe, "something that is not an object");
  const auto wrong = [&](Invariant invariant, const std::string& why) {
    fail(invariant, fmt::format("#{}, {}", object->number, why));
  };
  if (object->pool != pool) wrong(Invariant::owned, "which another pool made");
  if (object->state == State::gone || object->state == State::destroying) {
    wrong(Invariant::safe, "which is already destroyed");
  }
  if (object->state == State::held) {
    wrong(Invariant::exclusive, "which " + sim::name_of(object->holder) + " holds");
  }
  if (object->in_hook != sim::kNobody) {
    wrong(Invariant::safe, "while " + sim::name_of(object->in_hook) + " runs a hook on it");
  }
  object->in_hook = sim::self();
  ledger_.call().in_hook = true;
  return *object;
}

void Referee::end_hook(Object& object, bool rejected) {
  object.in_hook = sim::kNobody;
  ledger_.call().in_hook = false;
  if (rejected) condemn(object);
}

void Referee::condemn(Object& object) {
  if (!object.condemned) ++tally(object.pool).replacements;
  object.condemned = true;
  ledger_.call().met_unusable = true;
}

Object& Referee::begin_destroy(const Probe* probe) {
  const Object* known = find(probe);
  if (known == nullptr) {
    recorder::fail(Invariant::owned, me() + " destroys something that this pool never made.");
  }
  if (known->state == State::gone || known->state == State::destroying) {
    recorder::fail(Invariant::conserved,
                   fmt::format("{} destroys #{} a second time.", me(), known->number));
  }
  Object& object = begin_hook(ledger_.call().pool, probe, "the destructor");
  object.state = State::destroying;
  condemn(object);
  return object;
}

void Referee::end_destroy(Object& object) {
  end_hook(object, false);
  object.state = State::gone;
}

}  // namespace poolbook::check
