#include "diagnose/diagnose.hpp"

#include "diagnose/suspects.hpp"

namespace poolbook::diagnose {
namespace {

// What is worth saying where no mistake has been found.
Finding circumstances(const History& run) {
  if (run.broke(Rule::lends_null)) {
    return {.proof = Proof::lends_null, .culprit = run.victim, .blamed = {run.victim.line}};
  }
  if (const Moment* leak = run.last(is(Kind::leaks));
      leak != nullptr && run.broke(Rule::waits_for_leak, Rule::leak_needs_more)) {
    return {.proof = Proof::leaked, .culprit = part(leak), .object = leak->object};
  }
  const Moment* const thrown = last_throw(run.broken->moments);
  if (thrown != nullptr &&
      run.broke(Rule::exception_escapes, Rule::call_throws, Rule::gives_up_on_hook) &&
      (fails(*thrown) || !run.broke(Rule::gives_up_on_hook))) {
    const Moment* const escape = run.broken->last(is(Kind::throws));
    return {.proof = Proof::escapes,
            .culprit = part(thrown),
            .blamed = {line(thrown), outer_line(thrown)},
            .name = escape != nullptr ? escape->text : run.record.detail,
            .deed = thrown};
  }
  return {.blamed = {run.victim.line}};
}

}  // namespace

// A mistake comes before those that it can pass for.
Finding find_cause(const Record& record, const Experiments& experiments) {
  const History run(record);
  if (run.broke(Rule::race)) return *race(run);
  if (record.abridged || run.broken == nullptr) return {.blamed = {run.victim.line}};
  // What follows knows only of objects that are lent.
  if (run.last(is(Kind::pushes, Kind::pops, Kind::calls_instance)) != nullptr) {
    for (const auto suspect : {held_lock, skipped_test}) {
      if (Found found = suspect(run)) return *found;
    }
    return lost_wakeup(run, experiments).value_or(Finding{.blamed = {run.victim.line}});
  }
  for (const auto suspect : {held_lock, wrong_release, null_made, skipped_test, destroyed,
                             still_listed, unclean, late}) {
    if (Found found = suspect(run)) return *found;
  }
  if (Found found = lost_wakeup(run, experiments)) return *found;
  if (Found found = dropped(run)) return *found;
  if (Found found = lost_signal(run)) return *found;
  if (Found found = wrong_decision(run, experiments)) return *found;
  return still_lent(run).value_or(circumstances(run));
}

}  // namespace poolbook::diagnose
