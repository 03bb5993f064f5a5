#include "diagnose/decision.hpp"

namespace poolbook::diagnose {

Decision::Decision(const History& run, const Moment* act, const History& census)
    : run_(run),
      act_(act),
      looks_(run.broken->looks_before(act)),
      counters_(counters_of(census, run.record)),
      // Its counts say nothing if its objects, or all its doings, cannot be seen.
      legible_(census.last(ends(Hook::make)) != nullptr &&
               census.last(is(Kind::starts_thread)) == nullptr) {}

Found Decision::explain() const {
  for (const auto suspect : {&Decision::miscount, &Decision::lost_object, &Decision::overlap,
                             &Decision::wrong_counter}) {
    if (Found found = (this->*suspect)()) return found;
  }
  return run_.broke(Rule::wrong_stats) ? wrong_stats() : wrong_test();
}

// Whether its counts should add up by now.
bool Decision::is_settled(const Call& call) {
  return call.start().kind != Kind::constructs &&
         (call.finished || is(Kind::waits, Kind::sleeps)(call.latest()));
}

const Counter& Decision::counter(const std::string& name) const {
  static const Counter kNoCounter{.sort = Sort::pointer, .moves = true};
  return counters_.contains(name) ? counters_.at(name) : kNoCounter;
}

Decision::Culprit Decision::culprit_of(const std::string& name) const {
  Culprit culprit;
  for (const Meaning meaning : counter(name).meanings) {
    long long total = 0;
    const Call* first = nullptr;
    for (const Call& call : run_.calls) {
      if (!is_settled(call)) continue;
      if (total == 0) first = &call;
      total += drift(run_, call, name, meaning);
    }
    if (total == 0) return {};
    const bool too_full = (total * meaning.sign > 0) != (meaning.quantity == Quantity::idle);
    if (culprit.call == nullptr) culprit = {first, too_full};
  }
  return culprit;
}

Found wrong_decision(const History& run, const Experiments& experiments) {
  const Moment* act = nullptr;
  if (run.broke(Rule::sleeps_beside_slot, Rule::slot_lost)) {
    act = run.broken->latest().kind == Kind::waits ? &run.broken->latest() : nullptr;
  } else if (run.broke(Rule::past_cap, Rule::makes_beside_idle, Rule::throws_away)) {
    act = run.broken->last(is(Kind::hook_begins));
  } else if (run.broke(Rule::refuses_audit, Rule::refuses_to_wait, Rule::gives_up_early,
                       Rule::does_not_try)) {
    act = run.broken->last(is(Kind::raises));
  }
  const auto foreign = [](const Moment& moment) { return moment.pool == Which::other; };
  if ((act == nullptr && !run.broke(Rule::wrong_stats, Rule::never_destroyed)) ||
      run.last(foreign) != nullptr)
    return {};
  const Record census = experiments.census();
  return Decision(run, act, History(census)).explain();
}

}  // namespace poolbook::diagnose
