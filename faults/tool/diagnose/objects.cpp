// Objects that are listed, destroyed or lent when they should not be.
#include "diagnose/suspects.hpp"

namespace poolbook::diagnose {
namespace {

auto on(int object, auto test) {
  return [=](const Moment& moment) { return moment.object == object && test(moment); };
}

bool lists(const Moment* value, int object) {
  return value != nullptr && std::ranges::count(value->objects, object, &ObjectState::number) > 0;
}

// The moment at which `call` made a list longer, or null.
const Moment* listing_in(const History& run, const Call& call) {
  return call.last([&](const Moment& m) {
    return m.kind == Kind::changes && m.sort() == Sort::list && run.growth(m) > 0;
  });
}

// The last call before `end` that ended a loan of `object`, or null.
const Call* return_of(const History& run, int object, const Moment* end = nullptr) {
  const Moment* const start = run.last(
      on(object,
         [](const Moment& m) { return m.kind >= Kind::releases && m.kind <= Kind::assigns_over; }),
      end);
  return start == nullptr ? nullptr : run.call_of(start->thread, start);
}

// The line at which the broken call took `object` off a list.
const Location* unlisting(const History& run, int object) {
  return line(run.broken->last([&](const Moment& m) {
    return m.kind == Kind::changes && !lists(&m, object) && lists(run.value_of(m.text, &m), object);
  }));
}

// Blames the first loan that left `object` in the list called `name`. There must be one.
Finding stays_in(const History& run, const std::string& name, int object) {
  const Moment* const lent = *std::ranges::find_if(run.moments, [&](const Moment* m) {
    return on(object, is(Kind::is_lent))(*m) && lists(run.value_of(name, m), object);
  });
  const Call& lender = *run.call_of(lent->thread, lent);
  const Moment* const use =
      lender.last([&](const Moment& m) { return m.kind >= Kind::reads_member && m.text == name; });
  const Moment* const change = run.value_of(name, lent);
  const Location* const exit = last_line(lender.moments, true);
  // If another listed it while the lender waited, it was handed over and listed too.
  return {.proof = Proof::stays_listed,
          .culprit = {lent->thread, exit},
          .victim = run.victim,
          .blamed = {change > &lender.start() ? line(change) : nullptr,
                     use > lender.last(kWakes) ? line(use) : nullptr, exit},
          .name = name,
          .object = object};
}

}  // namespace

Found wrong_release(const History& run) {
  for (const Call& call : run.calls) {
    const Moment* listing = call.releases_wrongly() ? listing_in(run, call) : nullptr;
    const Moment& start = call.start();
    const bool by_lease = start.kind <= Kind::assigns_to_empty;
    // A lease may also be caught in the act, resetting what it no longer holds.
    if (call.releases_wrongly() && by_lease && listing == nullptr)
      listing = call.last(on(start.object, is(Kind::hook_begins)));
    if (const Moment* signal = call.releases_wrongly() && listing == nullptr
                                   ? call.last(is(Kind::signals))
                                   : nullptr) {
      return Finding{.proof = Proof::extra_signal,
                     .culprit = part(signal),
                     .blamed = {line(signal)},
                     .deed = &start};
    }
    if (listing == nullptr) continue;
    const Call* const giver = return_of(run, start.object, &start);
    const bool held =
        giver != nullptr && run.last(on(start.object, is(Kind::is_lent)), &start) > &giver->start();
    Finding finding{.culprit = part(listing),
                    .blamed = {line(listing), outer_line(listing)},
                    .name = listing->text,
                    .deed = &start,
                    .object = start.object};
    finding.proof = by_lease                               ? Proof::lease_stays_full
                    : start.kind == Kind::releases_null    ? Proof::given_null
                    : start.kind == Kind::releases_foreign ? Proof::lists_stranger
                    : held                                 ? Proof::listed_while_held
                                                           : Proof::listed_twice;
    if (by_lease) {
      const Moment* const emptied = run.last(
          [&](const Moment& m) {
            return m.thread == start.thread &&
                   (m.kind == Kind::assigns_over ||
                    on(start.object, is(Kind::releases, Kind::moves_lease))(m));
          },
          &start);
      const Call* const emptier = emptied == nullptr ? nullptr : run.call_of(start.thread, emptied);
      const auto runs = [](const Moment& m) {
        return !m.where.empty() && !is_brace(*m.where.back());
      };
      finding.blamed = {emptier == nullptr ? nullptr : outer_line(emptier->last(runs)),
                        outer_line(listing),
                        listing->where.size() < 2 ? nullptr : listing->where.end()[-2]};
    } else {
      // What it looked at first is the check that let this through.
      const Moments looks = call.looks_before(listing);
      finding.blamed.push_back(looks.empty() ? nullptr : line(looks.front()));
    }
    return finding;
  }
  return {};
}

Found still_listed(const History& run) {
  const int object = run.record.violation.object;
  const Moment* const lent = run.last(on(object, is(Kind::is_lent)), &run.broken->start());
  if (!run.broke(Rule::lends_held, Rule::hook_on_held, Rule::lends_in_hook) || lent == nullptr ||
      run.broken->start().kind != Kind::acquires) {
    return {};
  }
  const Call& lender = *run.call_of(lent->thread, lent);
  for (const Moment* use : run.broken->moments) {
    if (use->kind != Kind::reads_member || !lists(run.value_of(use->text, lent), object)) continue;
    // A list of all that was ever made does not grow on a return, or shrink on a loan.
    const bool is_idle_list = std::ranges::any_of(run.calls, [&](const Call& call) {
      return call.last([&](const Moment& m) {
        return m.kind == Kind::changes && m.text == use->text && !call.met_trouble() &&
               (call.gives_back() ? run.growth(m) > 0 : run.growth(m) < 0);
      }) != nullptr;
    });
    // Before any return, it is the one that acquire() reads while another owns the object.
    const auto owns = [&](const Moment& m) {
      const auto reads = [&](const Moment& other) { return other.text == m.text; };
      return m.kind == Kind::changes && lists(&m, object) && run.broken->last(reads) == nullptr;
    };
    if (!is_idle_list && lender.last(owns) == nullptr) continue;
    return stays_in(run, use->text, object);
  }
  if (!lender.changes_nothing()) return {};
  const Location* const exit = last_line(lender.moments, true);
  return Finding{.proof = Proof::leaves_no_mark,
                 .culprit = {lent->thread, exit},
                 .blamed = lender.last_lines(),
                 .object = object};
}

Found still_lent(const History& run) {
  if (!run.broke(Rule::makes_beside_idle, Rule::sleeps_beside_slot, Rule::slot_lost,
                 Rule::refuses_audit, Rule::does_not_try)) {
    return {};
  }
  for (const Call& call : run.calls) {
    const Moment& start = call.start();
    if (start.kind != Kind::releases || call.met_trouble() || !call.changes_nothing() ||
        run.last(on(start.object, is(Kind::is_lent))) > &start) {
      continue;
    }
    return Finding{.proof = Proof::stays_lent,
                   .culprit = part(&start),
                   .blamed = call.last_lines(),
                   .deed = &start,
                   .object = start.object};
  }
  return {};
}

Found destroyed(const History& run) {
  const Record& record = run.record;
  if (run.broke(Rule::uses_freed) && !record.earlier_access.where.empty()) {
    const Part freeing{record.earlier_access.thread, innermost(record.earlier_access.where)};
    return Finding{.proof = Proof::uses_freed,
                   .culprit = freeing,
                   .victim = run.victim,
                   .blamed = {run.victim.line, freeing.line}};
  }
  int object = run.broke(Rule::lends_destroyed, Rule::hook_on_destroyed, Rule::destroys_twice)
                   ? record.violation.object
                   : kNull;
  // stats() may give it away before anybody uses it.
  for (const Moment* value : run.broke(Rule::wrong_stats)
                                 ? run.values_at(run.broken->looks_before(nullptr))
                                 : Moments()) {
    for (const ObjectState& listed : value->objects) {
      if (run.last(on(listed.number, ends(Hook::destroy))) != nullptr) object = listed.number;
    }
  }
  const Moment* const end = run.last(on(object, ends(Hook::destroy)));
  if (end == nullptr) return {};
  const Call* const destroyer = run.call_of(end->thread, end);
  const Moment* const listing = destroyer == nullptr ? nullptr : listing_in(run, *destroyer);
  // A local's destructor shows as a closing brace, so the line before that is named too.
  const bool at_brace = destroyer != nullptr && line(end) != nullptr && is_brace(*line(end));
  return Finding{.proof = Proof::uses_destroyed,
                 .culprit = part(end),
                 .victim = run.victim,
                 .blamed = {at_brace ? last_line(destroyer->moments) : line(end), line(listing),
                            listing == nullptr ? run.victim.line : outer_line(listing)},
                 .object = object};
}

Found null_made(const History& run) {
  const auto is_null = [](const Moment& m) {
    return ends(Hook::make)(m) && m.failure == Failure::quietly;
  };
  const Moment* const made = run.broken->last(ends(Hook::make));
  if (made == nullptr || !is_null(*made) ||
      !run.broke(Rule::lends_null, Rule::follows_null, Rule::breaks_precondition,
                 Rule::hook_on_stranger)) {
    return {};
  }
  return Finding{.proof = Proof::made_null,
                 .culprit = part(made),
                 .victim = run.victim,
                 .blamed = {line(made), run.victim.line}};
}

Found unclean(const History& run) {
  if (!run.broke(Rule::lends_dirty, Rule::lends_rejected, Rule::lends_dead)) return {};
  const int object = run.record.violation.object;
  const Call* const giver = return_of(run, object);
  const Moment* const listing = giver == nullptr ? nullptr : listing_in(run, *giver);
  const Moment* const soiled = run.last(on(object, is(Kind::soils)));
  const Moment* const failure = run.last(on(object, fails));
  Finding finding{
      .culprit = part(failure), .victim = run.victim, .deed = failure, .object = object};
  if (failure != nullptr &&
      (failure->hook == Hook::validate || failure->failure != Failure::quietly)) {
    finding.proof = failure->hook == Hook::reset ? Proof::ignores_reset : Proof::ignores_validate;
    const Call* const call = run.call_of(failure->thread, failure);
    const Moment* const after = call == nullptr ? nullptr : listing_in(run, *call);
    finding.blamed = {line(failure),
                      after != nullptr && after > failure ? line(after) : run.victim.line};
    // The next line to run is the one that should have acted on it.
    for (const Moment* next : call == nullptr ? Moments() : call->moments) {
      if (next > failure && next->kind == Kind::runs_line && line(next) != line(failure)) {
        finding.blamed.push_back(line(next));
        break;
      }
    }
  } else if (run.broke(Rule::lends_dirty) && failure == nullptr && giver != nullptr) {
    const Moment* const reset = run.last(on(object, ends(Hook::reset)));
    if (reset != nullptr && soiled != nullptr && reset > soiled) return {};
    const Moment* const kept = listing != nullptr ? listing : giver->last(is(Kind::changes));
    finding.proof = Proof::never_reset;
    finding.culprit = {giver->start().thread,
                       kept != nullptr ? line(kept) : last_line(giver->moments)};
    finding.blamed = {finding.culprit.line, outer_line(kept),
                      kept == nullptr || kept->where.size() < 2 ? nullptr : kept->where[1]};
  } else if (run.broken->last(on(object, ends(Hook::validate))) == nullptr || failure != nullptr) {
    finding.proof = Proof::never_validated;
    finding.culprit = run.victim;
    finding.blamed = {unlisting(run, object), run.victim.line, line(failure)};
  } else {
    return {};
  }
  return finding;
}

Found dropped(const History& run) {
  if (!run.broke(Rule::throws_away, Rule::slot_lost, Rule::sleeps_beside_slot, Rule::wrong_stats,
                 Rule::refuses_audit, Rule::does_not_try, Rule::model_disagrees)) {
    return {};
  }
  for (const Call& call : run.calls) {
    const int object = call.start().object;
    const Moment* const end =
        call.gives_back() ? call.last(on(object, ends(Hook::destroy))) : nullptr;
    // A pool that reads the clock may be retiring it for its age.
    if (end == nullptr || call.last(fails) != nullptr ||
        call.last(is(Kind::reads_clock)) != nullptr ||
        run.last(on(object, is(Kind::dies))) != nullptr ||
        run.last(is(Kind::calls_close)) != nullptr) {
      continue;
    }
    return Finding{.proof = Proof::destroys_healthy,
                   .culprit = part(end),
                   .blamed = {line(end), outer_line(end), call.last_effect()},
                   .deed = &call.start(),
                   .object = object};
  }
  return {};
}

}  // namespace poolbook::diagnose
