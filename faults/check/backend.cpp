#include "check/backend.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "check/narration.hpp"
#include "sim/races.hpp"

namespace poolbook::check {
namespace {

struct NotAnException {};

constexpr std::array kHookNames{"make", "validate", "reset", "the destructor"};
constexpr std::array kFinishing{"finish make", "finish validate", "finish reset",
                                "finish destroying"};

void throw_if_asked(Mishap how, const char* what) {
  if (how == Mishap::by_exception) throw std::runtime_error(what);
  if (how == Mishap::by_other_throw) throw NotAnException();
}

}  // namespace

Hooks Backend::hooks(Which pool) {
  return {.make = [this, pool] { return make(pool); },
          .validate = [this, pool](Probe& probe) { return validate(pool, probe); },
          .reset = [this, pool](Probe& probe) { reset(pool, probe); },
          .destroy = [this, pool](Probe& probe) { before_destructor(pool, probe); }};
}

void Backend::work(Hook hook) {
  const auto index = static_cast<std::size_t>(hook);
  const sim::Duration stall = std::exchange(stalls_[index], sim::Duration(0));
  sim::set_since(sim::Since::more);  // entering a hook can be seen, so its point is never skipped
  if (stall == sim::Duration(0)) return sim::point(kFinishing[index]);
  tell("stalls in {}", kHookNames[index]);
  sim::sleep_for(stall);
}

std::unique_ptr<Probe> Backend::make(Which pool) {
  const sim::races::Watch watch(false);
  const std::size_t index = referee_.begin_make(pool);
  Object& object = referee_.ledger().objects[index];
  const bool spared = makes_before_failure_ > 0;
  const bool fails = !spared && (make_failures_ > 0 || sim::now() < make_fails_until_);
  const Mishap how = make_mishap_;
  int& countdown = spared ? makes_before_failure_ : make_failures_;
  countdown = std::max(countdown - 1, 0);
  work(Hook::make);
  referee_.end_make(object, !fails);
  if (fails) {
    tell("calls make, which {}", how == Mishap::quietly ? "returns null" : "throws");
    throw_if_asked(how, "make failed");
    return nullptr;
  }
  if (dud_ != Mishap::none) kill(object, dud_);
  const bool by_upkeep = sim::self() > 0 && referee_.ledger().call().kind == Call::Kind::other;
  tell(by_upkeep ? sim::Weight::story : sim::Weight::detail, "makes #{}", object.number);
  Probe* probe = Probe::make(index);
  probe->touch();
  return std::unique_ptr<Probe>(probe);
}

bool Backend::validate(Which pool, Probe& probe) {
  const sim::races::Watch watch(false);
  Object& object = referee_.begin_hook(pool, &probe, "validate");
  probe.touch();
  work(Hook::validate);
  referee_.end_hook(object, object.died != 0);
  if (object.died == 0) {
    tell(sim::Weight::detail, "validates #{}", object.number);
    return true;
  }
  tell("validates #{}: {}", object.number, object.death == Mishap::quietly ? "false" : "it throws");
  throw_if_asked(object.death, "validate failed");
  return false;
}

void Backend::reset(Which pool, Probe& probe) {
  const sim::races::Watch watch(false);
  Object& object = referee_.begin_hook(pool, &probe, "reset");
  probe.touch();
  work(Hook::reset);
  referee_.end_hook(object, object.reset != Mishap::none && object.reset != Mishap::quietly);
  if (object.reset == Mishap::none) {
    const bool was_dirty = std::exchange(object.dirty, false);
    tell(was_dirty ? sim::Weight::story : sim::Weight::detail, "resets #{}", object.number);
  } else if (object.reset == Mishap::quietly) {
    kill(object, Mishap::quietly);
    tell("resets #{}, which only breaks it", object.number);
  } else {
    tell("resets #{}: reset throws", object.number);
    throw_if_asked(object.reset, "reset failed");
  }
}

void Backend::before_destructor(Which pool, Probe& probe) {
  const sim::races::Watch watch(false);
  Object& object = referee_.begin_hook(pool, &probe, "the destroy hook");
  probe.touch();
  referee_.end_hook(object, true);
  if (destroy_mishap_ == Mishap::none) return;
  tell("calls destroy on #{}, which throws", object.number);
  throw_if_asked(destroy_mishap_, "destroy failed");
}

void Backend::destroy(const Probe* probe) {
  const sim::races::Watch watch(false);
  Object& object = referee_.begin_destroy(probe);
  probe->touch();
  work(Hook::destroy);
  referee_.end_destroy(object);
  tell("destroys #{}", object.number);
}

void Backend::fail_make(int times, Mishap how, int after) {
  referee_.something_broke();
  makes_before_failure_ = after;
  make_failures_ = times;
  make_mishap_ = how;
}

void Backend::fail_make_for(sim::Duration time, Mishap how) {
  fail_make(0, how);
  make_fails_until_ = sim::now() + time;
}

void Backend::stall(Hook hook, sim::Duration time) {
  stalls_[static_cast<std::size_t>(hook)] = time;
}

void Backend::kill(Object& object, Mishap how) {
  referee_.something_broke();
  if (object.died != 0) return;
  object.died = ++referee_.ledger().clock;
  object.death = how;
}

void Backend::recover() {
  make_failures_ = 0;
  make_fails_until_ = sim::Duration(0);
  dud_ = Mishap::none;
  stalls_ = {};
}

}  // namespace poolbook::check
