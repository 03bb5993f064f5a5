#include "check/backend.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "check/execution.hpp"
#include "sim/memory.hpp"

// What a hook throws that is no std::exception. A trace shows its name.
struct NotAnException {};

namespace poolbook::check {
namespace {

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
  sim::learn(static_cast<std::uint64_t>(stall.count()));
  sim::set_since(sim::Since::more);  // entering a hook can be seen, so its point is never skipped
  if (stall == Duration(0)) return sim::point(kFinishing[index]);
  execution_.emit({.kind = Kind::stalls, .hook = hook});
  sim::sleep_for(stall);
}

std::unique_ptr<Probe> Backend::make(Which pool) {
  execution_.emit({Kind::hook_begins, kNull, pool, Hook::make});
  const bool spared = makes_before_failure_ > 0;
  const bool fails = !spared && (make_failures_ > 0 || sim::now() < make_fails_until_);
  const Failure failure = fails ? make_failure_ : Failure::none;
  int& countdown = spared ? makes_before_failure_ : make_failures_;
  countdown = std::max(countdown - 1, 0);
  sim::learn(static_cast<std::uint64_t>(failure));
  work(Hook::make);
  const int number = fails ? kNull : ++made_;
  const bool by_upkeep = std::ranges::any_of(execution_.ledger().calls, [](const Call& call) {
    return call.start.thread == sim::self() && call.start.kind == Kind::calls_maintain;
  });
  execution_.emit({Kind::hook_ends,
                   number,
                   pool,
                   Hook::make,
                   failure,
                   kNobody,
                   {fails || by_upkeep || sim::self() < 0}});
  if (!act_out(failure)) return nullptr;
  if (dud_ != Failure::none) execution_.emit({Kind::dies, number, pool, {}, dud_, kNobody, {-1}});
  if (const Failure how = std::exchange(spoiled_, Failure::none); how != Failure::none) {
    execution_.emit({spoiled_hook_ == Hook::reset ? Kind::soils : Kind::dies,
                     number,
                     pool,
                     {},
                     how,
                     kNobody,
                     {-1}});
  }
  Probe* probe = Probe::make(number);
  sim::memory::write_unwatched(probe);
  return std::unique_ptr<Probe>(probe);
}

bool Backend::run(Hook hook, Which pool, const Probe& probe) {
  const int number = Probe::number_of(&probe);
  execution_.emit({Kind::hook_begins, number, pool, hook});
  sim::memory::write_unwatched(Probe::place_of(number));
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

void Backend::spoil_next(Hook hook, Failure how) {
  spoiled_hook_ = hook;
  spoiled_ = how;
}

std::uint64_t Backend::digest() const {
  std::uint64_t hash = 0;
  const auto fold = [&](auto... all) {
    ((hash = sim::mix(hash, static_cast<std::uint64_t>(all))), ...);
  };
  fold(made_, makes_before_failure_, make_failures_, make_fails_until_.count(), make_failure_, dud_,
       spoiled_, spoiled_hook_, farewell_);
  for (const Duration stall : stalls_) fold(stall.count());
  return hash;
}

void Backend::recover() {
  spoiled_ = Failure::none;
  make_failures_ = 0;
  make_fails_until_ = Duration(0);
  dud_ = Failure::none;
  stalls_ = {};
}

}  // namespace poolbook::check
