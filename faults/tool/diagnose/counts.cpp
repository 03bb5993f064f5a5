// Members that do not say what is true.
#include "diagnose/decision.hpp"

namespace poolbook::diagnose {
namespace {

Finding lost_in(const Call& call) {
  const Location* const exit = last_line(call.moments);
  Stack blamed{exit};
  // An assignment loses it by writing over it.
  for (const Moment* moment : call.moments) {
    if (moment->kind == Kind::writes_member) blamed.push_back(line(moment));
  }
  return {.proof = Proof::loses_object,
          .culprit = {call.start().thread, exit},
          .blamed = blamed,
          .deed = &call.start(),
          .object = call.start().object};
}

}  // namespace

// It may have passed its slot to a waiter, and the mistake may be that waiter's.
bool Decision::may_hand_over(const Call& giver) const {
  return giver.gives_back() && std::ranges::any_of(run_.calls, [&](const Call& other) {
           return other.last(is(Kind::throws)) > &giver.start() &&
                  other.last(is(Kind::waits)) != nullptr && &other.start() < giver.moments.back();
         });
}

Found Decision::miscount() const {
  // One that is being handed a slot is counted before it has it.
  const auto being_served = [&](const Call& call) {
    return !is_settled(call) && &call != run_.broken && call.last(is(Kind::wakes)) != nullptr;
  };
  if (std::ranges::any_of(run_.calls, being_served)) return {};
  const auto wakes_somebody = [](const Moment& m) {
    return m.kind == Kind::notifies && m.other != kNobody;
  };
  for (const auto& [name, known] : counters_) {
    const auto [call, too_full] = culprit_of(name);
    if (call != nullptr && too_full && known.is_idle_list() && call->gives_back() &&
        !may_hand_over(*call) && call->last(wakes_somebody) == nullptr && !call->met_trouble()) {
      return lost_in(*call);
    }
  }
  for (const Moment* look : looks_) {
    const auto [call, too_full] = culprit_of(look->text);
    if (call == nullptr || may_hand_over(*call) || counter(look->text).is_idle_list()) continue;
    const Moment* const change = call->last(changes(look->text));
    const Moment* trouble = call->last(fails);
    if (trouble == nullptr) trouble = call->last(ends(Hook::destroy));
    Finding finding{
        .proof = Proof::miscounts,
        .culprit = {call->start().thread, change != nullptr ? line(change) : call->last_effect()},
        .victim = part(look),
        .name = look->text,
        .deed = trouble != nullptr                      ? trouble
                : call->finished && call->met_trouble() ? call->moments.back()
                                                        : &call->start(),
        .seen = run_.values_at({look})};
    finding.blamed = {finding.culprit.line, call->last_line_beside(call->last(is(Kind::changes)))};
    if (too_full && call->met_trouble()) {
      const Moment* const end = call->last(ends(Hook::destroy));
      finding.proof = Proof::keeps_slot;
      finding.culprit.line = trouble != nullptr ? line(trouble) : line(last_throw(call->moments));
      finding.blamed = {
          finding.culprit.line, end != nullptr ? line(end) : line(change),
          call->finished ? call->last_line_beside(end != nullptr ? end : trouble) : nullptr};
    }
    return finding;
  }
  return {};
}

// The pool looks for objects in an empty list, which no return has ever added to.
Found Decision::lost_object() const {
  const auto barren = [&](const Moment* value) {
    return value->sort() == Sort::list && value->numbers[0] == 0 &&
           !counter(value->text).follows(Quantity::held) &&
           !counter(value->text).follows(Quantity::idle) && run_.value_of(value->text) == value;
  };
  const auto keeps = [](const auto& entry) { return entry.second.is_idle_list(); };
  if (run_.broke(Rule::past_cap) || std::ranges::any_of(counters_, keeps) ||
      std::ranges::none_of(run_.values_at(looks_), barren)) {
    return {};
  }
  for (const Call& call : run_.calls) {
    const auto stores = [&](const Moment& m) {
      return m.kind == Kind::changes && m.sort() != Sort::number &&
             (m.sort() != Sort::list || run_.growth(m) > 0);
    };
    const auto again = [&](const Moment& m) {
      return m.kind == Kind::is_lent && m.object == call.start().object;
    };
    if (call.gives_back() && call.finished && !call.met_trouble() && call.last(stores) == nullptr &&
        run_.last(again) < &call.start()) {
      return lost_in(call);
    }
  }
  return {};
}

// Another thread is still inside a hook, with an object that the pool does not count.
Found Decision::overlap() const {
  if (!run_.broke(Rule::past_cap)) return {};
  for (const Call& call : run_.calls) {
    const Moment* const begin = call.last(is(Kind::hook_begins));
    if (&call == run_.broken || begin == nullptr || call.last(is(Kind::hook_ends)) > begin)
      continue;
    for (const Moment* look : looks_) {
      const Counter& known = counter(look->text);
      if (!known.follows(Quantity::alive) && !known.follows(Quantity::held)) continue;
      const Moment* const change = call.last(changes(look->text));
      const bool freed = change != nullptr && run_.growth(*change) * known.meanings[0].sign < 0;
      const bool early = begin->hook == Hook::destroy && freed;
      if (!early && (begin->hook != Hook::make || (change != nullptr && !freed))) continue;
      return Finding{.proof = early ? Proof::frees_early : Proof::counts_late,
                     .culprit = part(begin),
                     .victim = part(look),
                     .earlier = part(change),
                     .blamed = {line(begin), early ? line(change) : line(look)},
                     .name = look->text};
    }
  }
  return {};
}

// A number that it relied on follows nothing, or starts from the wrong value.
Found Decision::wrong_counter() const {
  const auto astray = [](const Counter& any) {
    return any.sort == Sort::number && any.moves && any.meanings.empty();
  };
  const auto cap = static_cast<long long>(run_.record.cap);
  const Moments values = run_.values_at(looks_);
  const bool sound = std::ranges::any_of(values, [&](const Moment* value) {
    const Counter& known = counter(value->text);
    return known.follows(Quantity::alive) ||
           (known.sort == Sort::number && known.follows(Quantity::held));
  });
  const bool knows_cap = std::ranges::any_of(values, [&](const Moment* value) {
    return !counter(value->text).moves && value->numbers[0] == cap;
  });
  const auto beside_cap = [&](const Moment* look) {
    return std::ranges::any_of(looks_, [&](const Moment* other) {
      const Moment* const value = run_.value_of(other->text);
      return line(other) == line(look) && value != nullptr && value->numbers[0] == cap;
    });
  };
  for (const Moment* look : legible_ ? looks_ : Moments()) {
    const Counter& known = counter(look->text);
    if (known.sort != Sort::number) continue;
    const Moment* const first = run_.last([&](const Moment& m) {
      return m.kind == Kind::changes && m.text == look->text && m.thread == kNobody;
    });
    const Moment* const change = run_.value_of(look->text);
    if (first == nullptr) continue;
    Finding finding{.culprit = part(look),
                    .blamed = {line(look)},
                    .name = look->text,
                    .seen = run_.values_at({look})};
    // One that only returns raise is an epoch. Two such numbers are tickets, or a ring's ends.
    const bool epoch = !run_.broke(Rule::past_cap) && change->numbers[0] >= first->numbers[0] &&
                       std::ranges::none_of(run_.calls, [&](const Call& call) {
                         return !call.gives_back() && net_change(run_, call, look->text) != 0;
                       });
    if (astray(known) && !epoch && (!sound || run_.broke(Rule::wrong_stats)) &&
        std::ranges::count_if(counters_, astray, [](const auto& entry) { return entry.second; }) ==
            1) {
      finding.proof = Proof::counts_nothing;
      finding.blamed = {known.suspect, line(change), line(look)};
    } else if (run_.broke(Rule::past_cap) && !known.moves && change == first &&
               first->numbers[0] == 0 && !sound && beside_cap(look)) {
      finding.proof = Proof::never_counts;
      finding.blamed = {line(act_), line(look)};
    } else if (first->numbers[0] != 0 && first->numbers[0] != cap &&
               run_.last(ends(Hook::make), first) == nullptr &&
               (known.moves ? !known.meanings.empty() : sound && !knows_cap && change == first)) {
      finding.proof = Proof::starts_wrong;
      finding.seen = {first};
    } else {
      continue;
    }
    return finding;
  }
  return {};
}

// A count of waiters stays at zero in the census. A call that is over must leave it as it was.
Found Decision::wrong_stats() const {
  const auto& numbers = run_.record.violation.numbers;
  for (const Moment* value : numbers[2] != numbers[5] ? run_.values_at(looks_) : Moments()) {
    for (const Call& call : value->numbers[0] == numbers[2] ? run_.calls : std::vector<Call>()) {
      const Moment* const change = call.last(changes(value->text));
      if (!call.finished || !counter(value->text).meanings.empty() ||
          net_change(run_, call, value->text) == 0)
        continue;
      const Location* const exit = line(last_throw(call.moments));
      return Finding{.proof = Proof::miscounts,
                     .culprit = part(change),
                     .victim = part(looks_.back()),
                     .blamed = {line(change), exit != nullptr ? exit : last_line(call.moments)},
                     .name = value->text,
                     .deed = call.met_trouble() ? call.moments.back() : &call.start(),
                     .seen = {value}};
    }
  }
  Finding finding{.proof = Proof::wrong_stats};
  for (const Moment* look : looks_) finding.blamed.push_back(line(look));
  return finding;
}

}  // namespace poolbook::diagnose
