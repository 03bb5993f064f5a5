#include "check/caller.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "check/narration.hpp"
#include "check/recorder.hpp"
#include "check/stage.hpp"
#include "check/visit.hpp"

namespace poolbook::check {
namespace {

using journal::Kind;

// Calls a function when it is destroyed, which lets a lease die while an exception is in flight.
struct AtScopeEnd {
  std::function<void()> action;
  ~AtScopeEnd() { action(); }
};

struct BorrowerError {};

[[noreturn]] void fail_in(const Visit& visit, Invariant invariant, const std::string& what) {
  const std::string& name = sim::name_of(sim::self());
  recorder::fail(invariant, name + what, name, visit.end());
}

}  // namespace

void Caller::perform(const Script& script) {
  script(*this);
  for (Loan& loan : loans_) {
    if (loan.live) {
      abandon(loan, false);
    } else {
      destroy(loan, "destroys its empty lease of");
    }
  }
}

bool Caller::has_leases() const { return stage_.step() >= 4; }

Backend& Caller::backend() { return stage_.backend(); }

Loan& Caller::borrow(std::chrono::milliseconds timeout, Which pool) {
  Subject& subject = stage_.subject(pool);
  Loan& loan = loans_.emplace_back();
  Referee& referee = stage_.referee();
  Visit visit(referee, Call::Kind::acquire, pool, has_leases() ? timeout : sim::kNever);
  if (sim::tracing()) {
    const bool timed = has_leases() && timeout != kPatient;
    visit.announce(Kind::call, pool == Which::other ? "asks another pool"
                               : timed ? fmt::format("calls acquire({}ms)", timeout.count())
                                       : "calls acquire()");
  }
  const std::size_t objects_before = referee.ledger().objects.size();
  if (!visit.run([&] { loan.handle = subject.acquire(timeout); })) {
    if (sim::tracing()) visit.conclude("gets an exception from acquire()");
    referee.refuse(visit.end());
    return loan;
  }
  const journal::Frames returned_at = visit.end();
  visit.run([&] { loan.probe = loan.handle->get(); });
  loan.object = &referee.lend(loan.probe, returned_at);
  loan.live = true;
  loan.probe->touch();
  if (sim::tracing()) {
    const char* origin = pool == Which::other                            ? " from another pool"
                         : Probe::index_of(loan.probe) >= objects_before ? ", newly made"
                                                                         : "";
    recorder::event(Kind::result, fmt::format("acquires #{}{}", loan.object->number, origin),
                    returned_at, referee.ledger());
  }
  return loan;
}

void Caller::hold(sim::Duration time) {
  if (time > sim::Duration(0)) return pause(time);
  sim::point("give back");
  sim::set_since(sim::Since::nothing);
}

// Makes a call that ends `loan` if it is live, and must otherwise change nothing.
void Caller::give_up(Loan& loan, const char* verb, const std::function<void()>& call) {
  Visit visit(stage_.referee(), Call::Kind::release, loan.object->pool);
  const bool live = std::exchange(loan.live, false);
  if (live) stage_.referee().take_back(*loan.object);
  if (sim::tracing()) visit.announce(Kind::story, fmt::format("{} #{}", verb, loan.object->number));
  if (!visit.run(call)) fail_in(visit, Invariant::safe, " gives back, and gets an exception.");
}

void Caller::destroy(Loan& loan, const char* verb) {
  Handle* handle = std::exchange(loan.handle, nullptr);
  if (handle != nullptr && has_leases()) return give_up(loan, verb, [handle] { delete handle; });
  delete handle;
}

void Caller::give_back(Loan& loan) {
  if (has_leases()) return destroy(loan, "drops its lease of");
  release(loan);
}

void Caller::use(sim::Duration time, std::chrono::milliseconds timeout) {
  Loan& loan = borrow(timeout);
  if (!loan.live) return;
  hold(time);
  give_back(loan);
}

// Makes a call that must not throw. Returns where it ended.
journal::Frames Caller::call_pool(const std::string& name,
                                  const std::function<void(Subject&)>& call) {
  Visit visit(stage_.referee(), Call::Kind::other, Which::ours);
  visit.announce(Kind::story, "calls " + name);
  if (!visit.run([&] { call(stage_.subject(Which::ours)); })) {
    fail_in(visit, Invariant::safe, " calls " + name + ", and gets an exception.");
  }
  return visit.end();
}

void Caller::read_stats() {
  if (has_leases()) call_pool("stats()", &Subject::stats);
}

void Caller::maintain(bool unhindered) {
  const journal::Frames end = call_pool("maintain()", &Subject::maintain);
  if (unhindered) stage_.referee().check_minimum(end);
}

void Caller::close() {
  stage_.referee().begin_close();
  call_pool("close()", &Subject::close);
  stage_.referee().end_close();
}

void Caller::release(Loan& loan) {
  if (loan.handle == nullptr) return;
  const auto call = [&loan] { loan.handle->release(); };
  if (loan.live) return give_up(loan, "releases", call);
  stage_.referee().something_broke();
  if (has_leases()) return give_up(loan, "releases its empty lease of", call);
  misuse(fmt::format("releases #{} again", loan.object->number), call);
}

// A pool may ignore a wrong release, or throw.
void Caller::misuse(const std::string& text, const std::function<void()>& call) {
  stage_.referee().something_broke();
  Visit visit(stage_.referee(), Call::Kind::release, Which::ours);
  visit.announce(Kind::story, text);
  if (!visit.run(call) && sim::tracing()) visit.conclude("gets an exception from release()");
}

void Caller::release_foreign(Loan& loan) {
  if (!loan.live) return;
  misuse(fmt::format("releases #{} to the wrong pool", loan.object->number),
         [&] { stage_.subject(Which::ours).release(loan.probe); });
}

void Caller::release_null() {
  misuse("releases a null pointer", [this] { stage_.subject(Which::ours).release(nullptr); });
}

void Caller::abandon(Loan& loan, bool by_exception) {
  if (!loan.live) return;
  if (!has_leases()) {
    loan.live = false;
    loan.object->state = Object::State::leaked;
    tell("{} before it releases #{}", by_exception ? "throws" : "returns", loan.object->number);
    return destroy(loan, "");
  }
  if (!by_exception) return destroy(loan, "returns early, holding");
  try {
    const AtScopeEnd scope{[&] { destroy(loan, "throws while it holds"); }};
    throw BorrowerError();
  } catch (const BorrowerError&) {
  }
}

void Caller::check_same_object(Loan& loan) {
  Visit visit(stage_.referee(), Call::Kind::other, loan.object->pool);
  const Probe* probe = nullptr;
  visit.run([&] { probe = loan.handle->get(); });
  if (probe != loan.probe) {
    fail_in(visit, Invariant::owned, " moves a lease, and the new one has lost the object.");
  }
}

Loan& Caller::move(Loan& loan) {
  Loan& moved = loans_.emplace_back();
  if (!loan.live) return moved;
  moved = loan;
  loan.live = false;
  {
    Visit visit(stage_.referee(), Call::Kind::other, loan.object->pool);
    visit.announce(Kind::story, fmt::format("moves its lease of #{}", loan.object->number));
    if (!visit.run([&] { moved.handle = loan.handle->move(); })) {
      fail_in(visit, Invariant::safe, " moves a lease, and gets an exception.");
    }
  }
  check_same_object(moved);
  return moved;
}

void Caller::assign(Loan& target, Loan& source) {
  if (target.handle == nullptr || source.handle == nullptr) return;
  give_up(target, target.live ? "assigns over its lease of" : "reuses its empty lease of",
          [&] { target.handle->assign(*source.handle); });
  target = {target.handle, source.probe, source.object, std::exchange(source.live, false)};
  if (target.live) check_same_object(target);
}

void Caller::hand_over(Loan& loan, const std::function<void(Caller&, Loan&)>& script) {
  const Loan moved = std::exchange(move(loan), {});
  if (!moved.live) return;
  moved.object->holder = stage_.start([moved, script](Caller& heir) {
    moved.probe->touch();
    script(heir, heir.loans_.emplace_back(moved));
  });
  tell("hands the lease to {}", sim::name_of(moved.object->holder));
}

void Caller::soil(Loan& loan, Mishap reset) {
  if (!loan.live) return;
  if (reset != Mishap::none) stage_.referee().something_broke();
  loan.object->dirty = true;
  loan.object->reset = reset;
  tell("leaves its state in #{}", loan.object->number);
}

void Caller::kill(Loan& loan, Mishap how) {
  if (loan.object == nullptr || !loan.object->alive()) return;
  backend().kill(*loan.object, how);
  if (loan.live) return tell("holds #{} as it dies", loan.object->number);
  tell("(#{} dies while idle)", loan.object->number);
}

void Caller::kill_idle(Mishap how) {
  for (Object& object : stage_.referee().ledger().objects) {
    if (object.state != Object::State::idle || object.died != 0) continue;
    backend().kill(object, how);
    tell("(#{} dies while idle)", object.number);
  }
}

void Caller::force_make() {
  if (has_leases()) kill_idle(Mishap::quietly);
}

void Caller::pause(sim::Duration time) {
  if (time > sim::Duration(0)) stage_.rest({.action = "wake up", .deadline = sim::now() + time});
}

void Caller::outlast_others() { stage_.outlast_others(); }

Mishap Caller::any_mishap(Hook hook) {
  constexpr std::array kWays{Mishap::by_exception, Mishap::by_other_throw, Mishap::quietly};
  constexpr std::array kNames{"make", "validate", "reset", "destroy"};
  constexpr std::array kQuietWays{"return null", "say false", "return without cleaning", "work"};
  const auto index = static_cast<std::size_t>(hook);
  // Before step 4 make may only throw, and no other hook is ever called.
  const std::size_t ways = has_leases() ? 3 : hook == Hook::make ? 2 : 1;
  return kWays[sim::pick(ways, [&](std::size_t way) {
    const std::array texts{"throw a std::exception", "throw something else", kQuietWays[index]};
    return fmt::format("{} will {}", kNames[index], texts[way]);
  })];
}

std::size_t Caller::any_of(std::initializer_list<const char*> options) {
  return sim::pick(options.size(), [&](std::size_t option) { return options.begin()[option]; });
}

}  // namespace poolbook::check
