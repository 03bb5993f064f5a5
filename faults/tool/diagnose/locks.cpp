// Races, and locks that are not let go.
#include "diagnose/suspects.hpp"

namespace poolbook::diagnose {
namespace {

Part side_of(const History& run, const Access& access) {
  Part side{access.thread, innermost(access.where), access.writes};
  const Moment* const then =
      access.moment < run.moments.size() ? run.moments[access.moment] : nullptr;
  side.locks = run.held_by(access.thread, then);
  return side;
}

// The member that the same line had just used, as it does to reach a container's elements.
std::string owner_of(const History& run, const Access& access) {
  const Moment* const use = access.moment == 0 || access.moment > run.moments.size()
                                ? nullptr
                                : run.moments[access.moment - 1];
  const bool same = use != nullptr && is(Kind::reads_member, Kind::writes_member)(*use) &&
                    use->where == access.where;
  return same ? use->text : "";
}

const Moment* taking_of(const History& run, ThreadId thread, std::uintptr_t lock) {
  return last(run.held_by(thread), [=](const Moment& held) { return held.address == lock; });
}

// A wait takes its mutex again, but the line to show is the one that first took it.
const Moment* first_taking(const Call& call, const Moment* taking) {
  const auto same = [&](const Moment& m) {
    return m.kind == Kind::locks && m.address == taking->address;
  };
  for (;;) {
    const Moment* const before = call.last(same, taking);
    const Moment* const woke = call.last(kWakes, taking);
    if (before == nullptr || woke == nullptr || woke < before) return taking;
    taking = before;
  }
}

Found left_locked(const History& run, const Moment* taking) {
  const Call* const call = run.call_of(taking->thread, taking);
  if (call == nullptr || !call->finished) return {};
  const Location* const exit =
      line_of(run.record, static_cast<std::size_t>(call->moments.back() - run.moments.front()));
  taking = first_taking(*call, taking);
  return Finding{.proof = Proof::leaves_locked,
                 .culprit = {taking->thread, exit},
                 .earlier = part(taking),
                 .blamed = {exit, line(taking)},
                 .name = taking->text};
}

// Why the holder of the lock that `blocked` needs does not let go.
Found holder_of(const History& run, const Moment& blocked) {
  const Moment* taking = taking_of(run, blocked.other, blocked.address);
  if (taking == nullptr) return {};
  if (Found found = left_locked(run, taking)) return found;
  const Call& holder = *run.call_of(blocked.other);
  const Moment& doing = holder.latest();
  taking = first_taking(holder, taking);
  // The line, in the function that locked, which leads to what it is doing.
  const std::size_t depth = taking->where.size();
  const Location* const between =
      depth > 0 && depth < doing.where.size() ? doing.where[doing.where.size() - depth] : nullptr;
  Finding finding{.culprit = part(&doing),
                  .victim = part(&blocked),
                  .earlier = part(taking),
                  .blamed = {line(&doing), line(taking), between},
                  .name = taking->text,
                  .deed = &doing};
  if (&doing == &blocked) {
    finding.proof = Proof::relocks;
  } else if (doing.kind == Kind::stalls) {
    finding.proof = Proof::hook_locked;
  } else if (is(Kind::waits, Kind::sleeps, Kind::joins)(doing)) {
    finding.proof = Proof::sleeps_locked;
  } else if (doing.kind == Kind::blocks && doing.other == blocked.thread) {
    finding.proof = Proof::lock_cycle;
    finding.blamed = {line(&doing), line(taking), line(&blocked)};
  } else {
    return {};
  }
  return finding;
}

}  // namespace

Found race(const History& run) {
  const Access* bare = &run.record.access;
  const Access* other = &run.record.earlier_access;
  const auto guarded = [&](const Access* access) { return !side_of(run, *access).locks.empty(); };
  if (guarded(bare) && (!guarded(other) || !bare->writes)) std::swap(bare, other);
  Finding finding{.proof = guarded(bare) ? Proof::other_lock : Proof::unlocked,
                  .culprit = side_of(run, *bare),
                  .victim = side_of(run, *other),
                  .name = !bare->member.empty()                           ? bare->member
                          : owner_of(run, *bare) == owner_of(run, *other) ? owner_of(run, *bare)
                                                                          : ""};
  const bool both = guarded(bare) == guarded(other);
  finding.blamed = {finding.culprit.line, both ? finding.victim.line : nullptr,
                    bare->where.empty() ? nullptr : bare->where.back()};
  // A borrower needs no lock to use its object, and neither does a pool that orders by atomics.
  const auto publishes = [&](const Moment& moment) {
    const Access& earlier = run.record.earlier_access;
    return moment.thread == earlier.thread && &moment >= run.moments.front() + earlier.moment &&
           (moment.kind == Kind::writes_atomic ||
            (moment.kind == Kind::updates_atomic && bare->member.empty()));
  };
  const bool lock_free = run.last(is(Kind::locks)) == nullptr && run.last(publishes) != nullptr;
  if (bare->where.empty() || other->where.empty() || lock_free || run.record.abridged) {
    finding.proof = Proof::unordered;
  }
  return finding;
}

Found held_lock(const History& run) {
  if (run.broke(Rule::destroys_locked)) {
    for (const Call& call : run.calls) {
      for (const Moment* taking : run.held_by(call.start().thread)) {
        if (Found found = left_locked(run, taking)) return found;
      }
    }
  }
  if (!run.broke(Rule::relocks, Rule::sleeps_beside_slot, Rule::slot_lost, Rule::stuck_giving_back,
                 Rule::waits_for_ever, Rule::oversleeps, Rule::sleeps_after_close,
                 Rule::sleeps_beside_task)) {
    return {};
  }
  if (run.broken->latest().kind == Kind::blocks) {
    if (Found found = holder_of(run, run.broken->latest())) return found;
  }
  for (const Call& call : run.calls) {
    if (call.latest().kind != Kind::blocks || run.broke(Rule::relocks)) continue;
    if (Found found = holder_of(run, call.latest())) return found;
  }
  return {};
}

}  // namespace poolbook::diagnose
