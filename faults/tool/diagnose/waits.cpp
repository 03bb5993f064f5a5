// Wakeups that are lost, trusted or late.
#include "diagnose/suspects.hpp"

namespace poolbook::diagnose {
namespace {

// The wait in which the broken call sleeps beside a free slot, or null.
const Moment* needless_wait(const History& run) {
  const Moment& latest = run.broken->latest();
  const bool needless = run.broke(Rule::sleeps_beside_slot, Rule::slot_lost,
                                  Rule::sleeps_after_close, Rule::sleeps_beside_task);
  return needless && latest.kind == Kind::waits ? &latest : nullptr;
}

// Whether `sleeper` may have something to wake up for after `call`.
bool frees(const Call& call, const Call& sleeper) {
  if (is(Kind::pushes, Kind::pops)(sleeper.start()))
    return call.finished && is(Kind::pushes, Kind::pops)(call.start()) &&
           call.start().kind != sleeper.start().kind;
  return call.gives_back() || call.start().kind == Kind::calls_close ||
         call.last(fails) != nullptr || call.last(ends(Hook::destroy)) != nullptr;
}

// Whether another caller may have taken what `woke` was notified of.
bool was_robbed(const History& run, const Moment& woke) {
  const Moment* const notified = run.last(
      [&](const Moment& m) { return m.kind == Kind::notifies && m.other == woke.thread; }, &woke);
  return notified != nullptr && std::ranges::any_of(run.calls, [&](const Call& call) {
           return call.start().kind == run.broken->start().kind &&
                  call.start().thread != woke.thread && call.moments.back() > notified;
         });
}

}  // namespace

Found lost_wakeup(const History& run, const Experiments& experiments) {
  const Moment* const wait = needless_wait(run);
  if (wait == nullptr || !experiments.rouse()) return {};
  const auto notifies = [&](const Moment& m) {
    return m.kind == Kind::notifies && m.address == wait->address;
  };
  const Moments looks = run.broken->looks_before(wait);
  const Moment* const looked = looks.empty() ? wait : looks.back();
  Finding finding{.victim = part(wait), .name = wait->text};
  for (auto call = run.calls.rbegin(); call != run.calls.rend(); ++call) {
    if (&*call == run.broken || !frees(*call, *run.broken) || call->moments.back() < looked)
      continue;
    const Moment* const change = call->last(is(Kind::changes));
    const Moment* const notify = call->last(notifies);
    if (notify != nullptr && notify > wait) continue;
    if (notify != nullptr && notify < looked && (change == nullptr || change < looked)) continue;
    finding.proof = notify != nullptr ? Proof::notifies_too_soon : Proof::silent;
    finding.culprit = {call->start().thread,
                       notify != nullptr ? line(notify) : call->last_effect()};
    finding.blamed = {finding.culprit.line, call->last_line_beside(change)};
    finding.deed = &call->start();
    return finding;
  }
  const Moment* const notify = run.last(notifies);
  if (notify == nullptr || notify < wait) return {};
  const Call* const woken = run.call_of(notify->other, notify);
  if (woken == nullptr) return {};
  const bool gave_up =
      woken->last(is(Kind::throws)) != nullptr && !run.broke(Rule::sleeps_after_close);
  finding.proof = gave_up ? Proof::swallows_notify : Proof::notifies_too_few;
  finding.culprit = part(notify);
  finding.earlier = {notify->other, line(last_throw(woken->moments))};
  finding.blamed = {gave_up ? finding.earlier.line : line(notify)};
  if (gave_up) finding.blamed.push_back(line(woken->last(is(Kind::waits))));
  return finding;
}

Found lost_signal(const History& run) {
  const Moment* const wait = needless_wait(run);
  if (wait == nullptr) return {};
  const auto on_it = [=](Kind kind) {
    return [=](const Moment& m) { return m.kind == kind && m.address == wait->address; };
  };
  const Moment* const taken = run.last(on_it(Kind::takes_signal));
  for (auto call = run.calls.rbegin(); taken != nullptr && call != run.calls.rend(); ++call) {
    const Moment* const took = call->last(on_it(Kind::takes_signal));
    const bool owes =
        call->gives_back() || (took != nullptr && call->last(is(Kind::throws)) != nullptr);
    if (!owes || !call->finished || call->last(on_it(Kind::signals)) != nullptr) continue;
    if (call->met_trouble()) {
      const Moment* const failure = call->last(fails);
      return Finding{.proof = Proof::keeps_slot,
                     .culprit = {call->start().thread,
                                 failure != nullptr ? line(failure) : last_line(call->moments)},
                     .blamed = {line(failure), call->last_line_beside(failure), line(took)},
                     .name = wait->text,
                     .deed = failure != nullptr ? failure : call->moments.back()};
    }
    // If it changed nothing at all, it is the object that is lost.
    if (call->last(is(Kind::changes)) == nullptr) return {};
    return Finding{
        .proof = Proof::silent,
        .culprit = {call->start().thread, call->last_effect()},
        .victim = part(wait),
        .blamed = {call->last_effect(), call->last_line_beside(call->last(is(Kind::changes)))},
        .name = wait->text,
        .deed = &call->start()};
  }
  return {};
}

Found skipped_test(const History& run) {
  const Call& call = *run.broken;
  const Moment* const woke = call.last(kWakes);
  const Moment* const wait = call.last(is(Kind::waits));
  const bool acts = run.broke(
      Rule::past_cap, Rule::lends_held, Rule::lends_null, Rule::lends_stranger, Rule::follows_null,
      Rule::follows_invalid, Rule::breaks_precondition, Rule::out_of_bounds, Rule::hook_on_held,
      Rule::gives_up_early, Rule::refuses_to_wait, Rule::overfills, Rule::pops_stranger);
  if (!acts || woke == nullptr || wait == nullptr || wait > woke) return {};
  if (woke->kind == Kind::wakes && !was_robbed(run, *woke)) return {};
  const Moments before = call.looks_before(wait);
  const auto repeats = [&](const Moment& after) {
    return &after > woke && std::ranges::any_of(before, [&](const Moment* look) {
      return look->kind == after.kind && look->text == after.text && line(look) == line(&after);
    });
  };
  // A predicate runs one call deeper than the line that waits.
  const auto in_predicate = [&](const Moment& after) {
    return &after > woke && after.kind == Kind::runs_line &&
           after.where.size() > wait->where.size() &&
           std::equal(wait->where.rbegin(), wait->where.rend(), after.where.rbegin());
  };
  // A loop that starts over may end before it comes to the last of its tests.
  const auto starts_over = [&](const Moment& after) {
    return &after > woke && after.kind == Kind::runs_line &&
           std::ranges::count(wait->where, line(&after)) == 0 &&
           call.last(
               [&](const Moment& m) { return m.kind == Kind::runs_line && m.where == after.where; },
               wait) != nullptr;
  };
  if (before.empty() || call.last(repeats) != nullptr || call.last(in_predicate) != nullptr ||
      call.last(starts_over) != nullptr) {
    return {};
  }
  return Finding{.proof = Proof::skips_test,
                 .culprit = part(wait),
                 .earlier = part(before.back()),
                 .blamed = {line(before.back()), line(wait)},
                 .deed = woke};
}

Found late(const History& run) {
  const Call& call = *run.broken;
  const Moment& wait = call.latest();
  if (!run.broke(Rule::oversleeps, Rule::waits_for_ever) || wait.kind != Kind::waits ||
      call.start().kind != Kind::acquires) {
    return {};
  }
  Finding finding{
      .culprit = part(&wait), .blamed = {line(&wait)}, .name = wait.text, .deed = &wait};
  const long long deadline = wait.numbers[0];
  const long long timeout = call.start().numbers[0];
  const Moment* const clock = call.last(is(Kind::reads_clock));
  if (deadline == kNever.count()) {
    finding.proof = Proof::no_deadline;
  } else if (wait.time > call.start().time && clock != nullptr &&
             std::ranges::any_of(call.moments, [&](const Moment* reading) {
               return reading->kind == Kind::reads_clock && reading->time > call.start().time &&
                      deadline - reading->time.count() == timeout;
             })) {
    finding.proof = Proof::moves_deadline;
    for (const Moment* reading : call.moments) {
      if (reading->kind == Kind::reads_clock && deadline - reading->time.count() == timeout)
        finding.blamed.push_back(line(reading));
    }
  } else {
    return {};
  }
  return finding;
}

}  // namespace poolbook::diagnose
