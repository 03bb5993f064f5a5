#include "check/caller.hpp"

#include <array>
#include <utility>

#include "check/execution.hpp"
#include "sim/memory.hpp"

namespace poolbook::check {
namespace {

// Calls a function when it is destroyed, which lets a lease die while an exception is in flight.
struct AtScopeEnd {
  std::function<void()> action;
  ~AtScopeEnd() { action(); }
};

struct BorrowerError {};

Event about(const Loan& loan, Kind kind) { return {kind, loan.object, loan.pool}; }

}  // namespace

void Caller::perform(const Script& script) {
  script(*this);
  for (Loan& loan : loans_) loan.live ? abandon(loan, false) : destroy(loan, Kind::drops_empty);
  if (sim::has_thread_locals()) execution_.call({Kind::ends_thread}, sim::destroy_thread_locals);
}

bool Caller::has_leases() const { return execution_.can(kLeases); }

Backend& Caller::backend() { return execution_.backend(); }

Duration Caller::own_timeout() const { return Duration(execution_.habits().own_timeout); }

Caller::Patience Caller::patience_for(std::chrono::milliseconds timeout) const {
  const bool timed = execution_.can(kTimeout);
  const Habits& habits = execution_.habits();
  if (!habits.own_shape) {
    return {timeout.count(), timed && timeout < std::chrono::years(100) ? timeout : kNever,
            timed && timeout != kPatient};
  }
  if (timeout.count() == 0 && execution_.can(kTries)) return {0, Duration(0), true};
  const bool plain_waits = execution_.offer().plain && habits.own_timeout != 0;
  if (!timed || (timeout == kPatient && plain_waits))
    return {-1, habits.own_timeout < 0 ? kNever : own_timeout(), false};
  // To many a pool, a timeout of zero means none.
  const long long ticks =
      std::max(1LL, (Duration(timeout).count() + habits.tick - 1) / habits.tick);
  return {ticks, Duration(ticks * habits.tick), timeout != kPatient};
}

Loan& Caller::borrow(std::chrono::milliseconds timeout, Which pool) {
  Adapter& adapter = execution_.pool(pool);
  Loan& loan = loans_.emplace_back();
  const Patience patience = patience_for(timeout);
  const Event start{
      .kind = Kind::acquires, .pool = pool, .numbers = {patience.timeout.count(), patience.shown}};
  const int made_before = backend().made();
  if (!execution_.call(start, [&] { loan.handle = adapter.acquire(patience.argument); }))
    return loan;
  const bool own_shape = execution_.habits().own_shape;
  Probe* const probe = loan.handle != nullptr ? execution_.object_of(*loan.handle) : nullptr;
  if (own_shape && probe == nullptr) {
    execution_.emit({.kind = Kind::throws, .numbers = {static_cast<int>(Kind::acquires), 1}},
                    "no object");
    return loan = {};
  }
  loan = {loan.handle, probe,
          own_shape ? execution_.inventory().number_of(probe) : Probe::number_of(probe), pool,
          true};
  execution_.emit({.kind = Kind::is_lent,
                   .object = loan.object,
                   .pool = pool,
                   .numbers = {execution_.can(kWatched) && loan.object > made_before}});
  sim::memory::write_unwatched(Probe::place_of(loan.object));
  return loan;
}

void Caller::hold(Duration time) {
  if (time > Duration(0)) return pause(time);
  sim::point("give back");
  sim::set_since(sim::Since::nothing);
}

// Makes a call that ends `loan` if it is live, and must otherwise change nothing.
void Caller::give_up(Loan& loan, Kind kind, const std::function<void()>& code) {
  if (std::exchange(loan.live, false)) execution_.inventory().require_alive(loan.probe);
  execution_.call(about(loan, kind), code);
}

void Caller::destroy(Loan& loan, Kind kind) {
  Handle* handle = std::exchange(loan.handle, nullptr);
  if (handle != nullptr && has_leases()) return give_up(loan, kind, [handle] { delete handle; });
  delete handle;
}

void Caller::give_back(Loan& loan) {
  if (has_leases()) return destroy(loan, loan.live ? Kind::drops_lease : Kind::drops_empty);
  if (!loan.live) return release(loan);
  give_up(loan, Kind::releases, [&loan] { loan.handle->hand_back(false); });
}

void Caller::use(Duration time, std::chrono::milliseconds timeout) {
  Loan& loan = borrow(timeout);
  if (!loan.live) return;
  hold(time);
  give_back(loan);
}

void Caller::read_stats() {
  if (!execution_.can(kStats)) return;
  execution_.call({Kind::calls_stats}, [this] { execution_.pool(Which::ours).stats(counts_); });
}

void Caller::maintain(bool unhindered) {
  execution_.call({.kind = Kind::calls_maintain, .numbers = {unhindered}},
                  [this] { execution_.pool(Which::ours).maintain(); });
}

void Caller::close() {
  const auto close_pool = [this](Caller& /*closer*/) {
    execution_.call({Kind::calls_close}, [this] { execution_.pool(Which::ours).close(); });
  };
  // Such a close() would wait for what this very caller holds.
  if (execution_.habits().close_waits && std::ranges::any_of(loans_, &Loan::live)) {
    execution_.start(close_pool);
  } else {
    close_pool(*this);
  }
}

void Caller::release(Loan& loan) {
  if (loan.handle == nullptr) return;
  if (loan.live && !execution_.can(kRepeats)) return give_back(loan);
  const Kind again = has_leases() ? Kind::releases_empty : Kind::releases_again;
  give_up(loan, loan.live ? Kind::releases : again,
          [&] { has_leases() ? loan.handle->release() : loan.handle->hand_back(true); });
}

void Caller::release_foreign(Loan& loan) {
  if (!loan.live) return;
  execution_.call({Kind::releases_foreign, loan.object},
                  [&] { loan.handle->hand_to_other(execution_.pool(Which::ours)); });
}

void Caller::release_null() {
  execution_.call({Kind::releases_null}, [this] { execution_.pool(Which::ours).release(nullptr); });
}

void Caller::abandon(Loan& loan, bool by_exception) {
  if (!loan.live) return;
  if (!has_leases()) {
    loan.live = false;
    execution_.emit({.kind = Kind::leaks, .object = loan.object, .numbers = {by_exception}});
    return destroy(loan, Kind::leaks);
  }
  if (!by_exception) return destroy(loan, Kind::returns_holding);
  try {
    const AtScopeEnd scope{[&] { destroy(loan, Kind::throws_holding); }};
    throw BorrowerError();
  } catch (const BorrowerError&) {
  }
}

void Caller::check_same_object(Loan& loan) {
  execution_.call(about(loan, Kind::looks), [&] {
    if (loan.handle->get() != loan.probe) sim::stop(Rule::move_loses_object);
  });
}

Loan& Caller::move(Loan& loan) {
  Loan& moved = loans_.emplace_back();
  if (!loan.live) return moved;
  moved = loan;
  give_up(loan, Kind::moves_lease, [&] { moved.handle = loan.handle->move(); });
  check_same_object(moved);
  return moved;
}

void Caller::assign(Loan& target, Loan& source) {
  if (target.handle == nullptr || source.handle == nullptr) return;
  give_up(target, target.live ? Kind::assigns_over : Kind::assigns_to_empty,
          [&] { target.handle->assign(*source.handle); });
  target = {target.handle, source.probe, source.object, source.pool,
            std::exchange(source.live, false)};
  if (target.live) check_same_object(target);
}

// It may keep its object or give it back, and an empty lease cannot be asked which.
void Caller::move_onto_itself(Loan& loan) {
  if (!loan.live) return;
  give_up(loan, Kind::moves_onto_itself, [handle = std::exchange(loan.handle, nullptr)] {
    handle->assign(*handle);
    delete handle;
  });
}

void Caller::give_back_without_memory(Loan& loan) {
  execution_.emit({Kind::breaks_make});  // so that the pool may drop the object
  sim::memory::set_failing(true);
  give_back(loan);
  sim::memory::set_failing(false);
}

void Caller::turn_clock_back(Duration time) {
  execution_.emit({Kind::turns_clock_back});
  sim::turn_wall_clock_back(time);
}

void Caller::hand_over(Loan& loan, const std::function<void(Caller&, Loan&)>& script) {
  const Loan moved = std::exchange(move(loan), {});
  if (!moved.live) return;
  const ThreadId heir = execution_.start([moved, script](Caller& caller) {
    sim::memory::write_unwatched(Probe::place_of(moved.object));
    script(caller, caller.loans_.emplace_back(moved));
  });
  execution_.emit({.kind = Kind::hands_over, .object = moved.object, .other = heir});
}

void Caller::soil(Loan& loan, Failure reset) {
  if (loan.live) execution_.emit({.kind = Kind::soils, .object = loan.object, .failure = reset});
}

void Caller::kill(Loan& loan, Failure how) {
  const Object* object = execution_.ledger().object(loan.object);
  if (object == nullptr || !object->alive()) return;
  execution_.emit(
      {.kind = Kind::dies, .object = loan.object, .failure = how, .numbers = {loan.live}});
}

void Caller::kill_idle(Failure how) {
  for (const Object& object : execution_.ledger().objects) {
    if (object.state != Object::State::idle || object.died != 0) continue;
    execution_.emit({.kind = Kind::dies, .object = object.number, .failure = how});
  }
}

void Caller::force_make() {
  if (execution_.can(kHooks)) kill_idle(Failure::quietly);
}

void Caller::pause(Duration time) {
  if (time > Duration(0)) execution_.rest({.action = "wake up", .deadline = sim::now() + time});
}

void Caller::start(Script script) { execution_.start(std::move(script)); }

void Caller::outlast_others() { execution_.outlast_others(); }

Failure Caller::any_failure(Hook hook) {
  constexpr std::array kWays{Failure::by_exception, Failure::by_other_throw, Failure::quietly};
  constexpr std::array kNames{"make", "validate", "reset", "destroy"};
  constexpr std::array kQuietWays{"return null", "say false", "return without cleaning", "work"};
  const auto index = static_cast<std::size_t>(hook);
  // Without hooks, make may only throw, and nothing else is ever called.
  const std::size_t ways = execution_.can(kHooks) ? 3 : hook == Hook::make ? 2 : 1;
  return kWays[sim::pick(ways, [&](std::size_t way) {
    const std::array texts{"throw a std::exception", "throw something else", kQuietWays[index]};
    return sim::Option{Move::pick, kNobody, std::string(kNames[index]) + " will " + texts[way]};
  })];
}

std::size_t Caller::any_of(std::initializer_list<const char*> options) {
  return sim::pick(options.size(), [&](std::size_t option) {
    return sim::Option{Move::pick, kNobody, options.begin()[option]};
  });
}

}  // namespace poolbook::check
