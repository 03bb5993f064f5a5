#include "check/backend.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "check/execution.hpp"
#include "sim/races.hpp"

namespace poolbook::check {
namespace {

struct NotAnException {};

// Returns whether the hook worked, unless it throws.
bool act_out(Failure failure) {
  if (failure == Failure::by_exception) throw std::runtime_error("the hook failed");
  if (failure == Failure::by_other_throw) throw NotAnException();
  return failure == Failure::none;
}

}  // namespace

Hooks Backend::hooks(Which pool) {
  return {.make = [this, pool] { return make(pool); },
          .validate = [this, pool](Probe& probe) { return run(Hook::validate, pool, probe); },
          .reset = [this, pool](Probe& probe) { run(Hook::reset, pool, probe); },
          .destroy = [this, pool](Probe& probe) { run(Hook::farewell, pool, probe); }};
}

void Backend::destroy(const Probe& probe) { run(Hook::destroy, Which::ours, probe); }

void Backend::work(Hook hook) {
  constexpr std::array kFinishing{"finish make", "finish validate", "finish reset",
                                  "finish destroying"};
  const auto index = static_cast<std::size_t>(hook);
  const Duration stall = std::exchange(stalls_[index], Duration(0));
  sim::set_since(sim::Since::more);  // entering a hook can be seen, so its point is never skipped
  if (stall == Duration(0)) return sim::point(kFinishing[index]);
  execution_.emit({.kind = Kind::stalls, .hook = hook});
  sim::sleep_for(stall);
}

std::unique_ptr<Probe> Backend::make(Which pool) {
  const sim::races::Watch watch(false);
  execution_.emit({Kind::hook_begins, kNull, pool, Hook::make});
  const bool spared = makes_before_failure_ > 0;
  const bool fails = !spared && (make_failures_ > 0 || sim::now() < make_fails_until_);
  const Failure failure = fails ? make_failure_ : Failure::none;
  int& countdown = spared ? makes_before_failure_ : make_failures_;
  countdown = std::max(countdown - 1, 0);
  work(Hook::make);
  const int number = fails ? kNull : ++made_;
  const bool by_upkeep = std::ranges::any_of(execution_.ledger().calls, [](const Call& call) {
    return call.start.thread == sim::self() && call.start.kind == Kind::calls_maintain;
  });
  execution_.emit(
      {Kind::hook_ends, number, pool, Hook::make, failure, kNobody, {fails || by_upkeep}});
  if (!act_out(failure)) return nullptr;
  if (dud_ != Failure::none) execution_.emit({Kind::dies, number, pool, {}, dud_, kNobody, {-1}});
  Probe* probe = Probe::make(number);
  probe->touch();
  return std::unique_ptr<Probe>(probe);
}

bool Backend::run(Hook hook, Which pool, const Probe& probe) {
  const sim::races::Watch watch(false);
  const int number = Probe::number_of(&probe);
  execution_.emit({Kind::hook_begins, number, pool, hook});
  probe.touch();
  if (hook != Hook::farewell) work(hook);
  const Object object = *execution_.ledger().object(number);
  const Failure failure = hook == Hook::validate   ? object.death
                          : hook == Hook::reset    ? object.reset
                          : hook == Hook::farewell ? farewell_
                                                   : Failure::none;
  const bool matters =
      failure != Failure::none || hook == Hook::destroy || (hook == Hook::reset && object.dirty);
  execution_.emit({Kind::hook_ends,
                   number,
                   pool,
                   hook,
                   failure,
                   kNobody,
                   {matters                  ? 1
                    : hook == Hook::farewell ? -1
                                             : 0}});
  return act_out(failure);
}

void Backend::fail_make(int times, Failure how, int after) {
  execution_.emit({Kind::breaks_make});
  makes_before_failure_ = after;
  make_failures_ = times;
  make_failure_ = how;
}

void Backend::fail_make_for(Duration time, Failure how) {
  fail_make(0, how);
  make_fails_until_ = sim::now() + time;
}

void Backend::recover() {
  make_failures_ = 0;
  make_fails_until_ = Duration(0);
  dud_ = Failure::none;
  stalls_ = {};
}

}  // namespace poolbook::check
