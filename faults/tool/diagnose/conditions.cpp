// Tests that draw the wrong conclusion from members that are right.
#include <ranges>

#include "diagnose/decision.hpp"

namespace poolbook::diagnose {

Found Decision::blind_sleep() const {
  const auto has_idle = [&](const auto& entry) {
    return entry.second.is_idle_list() && run_.value_of(entry.first)->numbers[0] > 0;
  };
  if (act_->kind != Kind::waits || run_.broken->last(is(Kind::wakes)) == nullptr ||
      std::ranges::none_of(counters_, has_idle)) {
    return {};
  }
  const Location* const test =
      line(run_.broken->last([&](const Moment& m) { return m.where.size() > act_->where.size(); }));
  return Finding{
      .proof = Proof::sleeps_blindly, .culprit = part(act_), .blamed = {line(act_), test}};
}

Found Decision::stale_look(const Moments& looks) const {
  for (const Moment* look : looks) {
    const Moment* const since = run_.last(
        [&](const Moment& m) {
          return m.kind == Kind::changes && m.text == look->text && m.thread != look->thread;
        },
        act_);
    if (since == nullptr || since < look) continue;
    return Finding{.proof = Proof::stale_look,
                   .culprit = part(look),
                   .victim = part(act_),
                   .earlier = part(since),
                   .blamed = {line(look), line(act_)},
                   .name = look->text};
  }
  return {};
}

// A test is to blame only if the pool is seen to know the truth.
bool Decision::knows_the_truth(const Moments& looks) const {
  const auto tracked = [&](Quantity quantity) {
    return std::ranges::any_of(counters_, [&](const auto& entry) {
      return entry.second.follows(quantity) && culprit_of(entry.first).call == nullptr;
    });
  };
  const bool others_busy = std::ranges::any_of(run_.calls, [&](const Call& call) {
    return &call != run_.broken && !is_settled(call) && call.start().kind != Kind::constructs;
  });
  const bool returns = std::ranges::any_of(run_.calls, &Call::gives_back);
  const bool trouble = std::ranges::any_of(run_.calls, [&](const Call& call) {
    return call.last(fails) != nullptr || call.last(ends(Hook::destroy)) != nullptr;
  });
  const bool unclear = std::ranges::any_of(looks, [&](const Moment* look) {
    const Counter& known = counter(look->text);
    if (culprit_of(look->text).call != nullptr) return true;
    return known.meanings.empty() &&
           (known.moves || run_.value_of(look->text)->thread != kNobody) &&
           known.sort <= Sort::list;
  });
  return !others_busy && !unclear &&
         (!returns || tracked(Quantity::idle) || tracked(Quantity::held)) &&
         (!trouble || tracked(Quantity::alive));
}

Found Decision::wrong_test() const {
  if (act_ == nullptr) return {};
  Moments looks = looks_;
  std::erase_if(looks, [&](const Moment* look) { return run_.values_at({look}).empty(); });
  if (looks.empty()) return blind_sleep();
  if (run_.broken->last(is(Kind::takes_signal)) != nullptr) return {};
  // If its wait ran out too soon, the deadline is wrong, whatever the test after it.
  if (const Moment* woke = run_.broken->last(kWakes);
      run_.broke(Rule::gives_up_early) && woke != nullptr && woke->kind == Kind::times_out)
    return Finding{.proof = Proof::early_deadline,
                   .culprit = part(woke),
                   .blamed = {line(woke), line(run_.broken->last(is(Kind::reads_clock), woke))}};
  if (Found found = stale_look(looks)) return found;
  if (!knows_the_truth(looks)) return {};
  Finding finding{.proof = act_->kind == Kind::waits         ? Proof::sleeps_wrongly
                           : act_->kind == Kind::hook_begins ? Proof::makes_wrongly
                                                             : Proof::throws_wrongly,
                  .culprit = part(looks.back()),
                  .victim = part(act_),
                  .seen = run_.values_at(looks)};
  for (const Moment* look : std::views::reverse(looks)) finding.blamed.push_back(line(look));
  finding.blamed.insert(finding.blamed.begin() + 1,
                        act_->kind == Kind::hook_begins ? nullptr : line(act_));
  return finding;
}

}  // namespace poolbook::diagnose
