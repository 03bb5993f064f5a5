#include "report/causes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "protocol/calls.hpp"
#include "report/hints.hpp"
#include "report/text.hpp"
#include "report/words.hpp"

namespace poolbook::report {
namespace {

using protocol::Finding, protocol::Part, protocol::Proof;

constexpr std::size_t kMostBlamed = 3;

// {c}, {v} and {e} are the culprit, the victim and the earlier thread; {cat} and its kin, where.
struct Wording {
  std::string_view cause;
  std::string_view sentence;
};

Wording wording_of(Proof proof) {
  using enum Proof;
  constexpr std::string_view kRace =
      "{c} {cuse} {memory}{cat} holding {clocks}, and {v} {vuse} it{vat} holding {vlocks}: nothing "
      "orders the two.";
  switch (proof) {
    case unlocked: return {"no-lock", kRace};
    case other_lock: return {"wrong-lock", kRace};
    case unordered:
      return {"unknown",
              "{c} {cuse} {memory}{cat}, and {v} {vuse} it{vat}: nothing orders the two."};
    case relocks:
      return {"relock", "{c} locks {mutex}{eat}, and locks it again{cat} while it holds it."};
    case leaves_locked:
      return {"never-unlocks",
              "{c} locks {mutex}{eat}, and leaves the pool{cat} without unlocking it."};
    case sleeps_locked:
      return {"sleeps-holding-lock",
              "{c} locks {mutex}{eat}, and goes to sleep{cat} still holding it. {v} waits for "
              "it{vat}."};
    case hook_locked:
      return {"hook-under-lock",
              "{c} locks {mutex}{eat}, and {deed}{cat} still holding it. {v} waits for it{vat}."};
    case lock_cycle:
      return {"lock-order",
              "{v} waits{vat} for {mutex}, which {c} took{eat}. {c} waits{cat} for a lock that {v} "
              "holds."};
    case silent:
      return {"no-notify", "{v} sleeps{on}{vat}. {c} {deed}{cat}, and does not wake it."};
    case notifies_too_few:
      return {"no-notify",
              "{v} sleeps{on}{vat}, and could go on. {c}'s notify{cat} wakes only {e}."};
    case swallows_notify:
      return {"unknown",
              "{v} sleeps{on}{vat}, and could go on. {c}'s notify goes to {e}, who gives up{eat} "
              "and does not pass it on."};
    case notifies_too_soon:
      return {"unknown",
              "{c} notifies{cat} before {v} is asleep{on}{vat}, and nothing wakes {v} after that."};
    case skips_test:
      return {"no-recheck", "{c} {deed}{cat}, and goes on without repeating {test}."};
    case sleeps_wrongly:
      return {"wrong-predicate", "{c} sees {seen}{cat}, and goes to sleep though a slot is free."};
    case sleeps_blindly:
      return {"wrong-predicate",
              "{c} is woken{cat} with an object idle, looks at no member of the pool, and sleeps "
              "again."};
    case makes_wrongly:
      return {"wrong-predicate",
              "{c} sees {seen}{cat}, and goes on to make an object{vat} when it should not."};
    case throws_wrongly:
      return {"wrong-predicate", "{c} sees {seen}{cat}, and gives up{vat} too soon."};
    case stale_look:
      return {"unknown", "{c} looks at {list}{cat}, but {e} changes it{eat} before {c} acts{vat}."};
    case moves_deadline:
      return {"restarts-timeout",
              "{c} has used up part of its timeout, yet it waits for the whole of it{cat}."};
    case no_deadline: return {"unknown", "{c} waits{on}{cat} with no deadline."};
    case early_deadline:
      return {"unknown", "{c}'s wait{cat} runs out before its timeout does, and {c} gives up."};
    case listed_twice:
      return {"still-idle", "{c} {deed}, and the pool adds it to {list} a second time{cat}."};
    case listed_while_held:
      return {"still-idle",
              "{c} {deed}, and the pool adds it to {list}{cat} while it is on loan to another."};
    case lease_stays_full:
      return {"still-idle", "{c}'s lease should be empty, yet it gives {o} back again{cat}."};
    case lists_stranger:
      return {"still-idle",
              "{c} {deed}, which adds it to {list}{cat} while it is on loan from another."};
    case stays_listed:
      return {"still-idle", "{c} is lent {o}{cat}, but it stays in {list}, where {v} finds it."};
    case leaves_no_mark:
      return {
          "still-idle",
          "{c} is lent {o}{cat}, and that call changes nothing in the pool: {o} still looks idle."};
    case uses_destroyed:
      return {"use-after-free", "{c} destroys {o}{cat}, but the pool keeps a pointer to it."};
    case uses_freed: return {"use-after-free", "{c} frees memory{cat}, which {v} then uses{vat}."};
    case made_null:
      return {"null-object",
              "make returns null to {c}{cat}, and the pool goes on as if it were an object."};
    case given_null: return {"null-object", "{c} {deed}, and the pool adds it to {list}{cat}."};
    case lends_null: return {"null-object", "{c}'s acquire() returns no object{cat}."};
    case destroys_healthy:
      return {"not-kept", "{c} {deed}. It is healthy, yet it is destroyed{cat}."};
    case loses_object:
      return {"not-kept",
              "{c} {deed}, and the call ends{cat} without listing it as idle: it is lost."};
    case stays_lent:
      return {"not-kept",
              "{c} {deed}, and that call changes nothing in the pool: {o} still looks lent."};
    case never_reset:
      return {"no-reset", "{c} gives {o} back{cat}, and nothing resets it before {v} is lent it."};
    case ignores_reset:
      return {"no-reset", "reset throws{cat}, yet the pool keeps {o}, and {v} is lent it."};
    case never_validated:
      return {"no-validate",
              "{o} has stopped working, and {c} is lent it{cat} with no validate since."};
    case ignores_validate:
      return {"no-validate",
              "validate rejects {o}{cat}, yet the pool keeps it, and {v} is lent it."};
    case leaked: return {"unknown", "{c} leaves without releasing {o}, and the pool cannot know."};
    case escapes: return {"unknown", "{thrower} throws {name}{cat}, and nothing catches it."};
    case keeps_slot:
      return {"slot-lost", "{c} {deed}{cat}, and its slot is never given back{stays}."};
    case miscounts:
      return {"wrong-count", "{list} goes wrong{cat}, as {c} {deed}. {v} then sees {seen}{vat}."};
    case counts_nothing:
      return {"wrong-count",
              "{c} relies on {seen}{cat}, but {list} does not follow how many objects are alive, "
              "lent or idle."};
    case never_counts:
      return {"wrong-count",
              "{c} relies on {seen}{cat}, but making an object never changes {list}."};
    case starts_wrong:
      return {"wrong-count",
              "With a cap of {cap}, the pool starts with {seen}. {c} relies on that{cat}."};
    case extra_signal:
      return {"wrong-count", "{c} {deed}, and the pool signals{cat} though no slot has come free."};
    case frees_early:
      return {"wrong-count",
              "{c} frees a slot in {list}{eat} before its object's destructor has finished{cat}."};
    case counts_late:
      return {
          "wrong-count",
          "{c} is making an object{cat} that {list} does not count yet, so {v} sees room{vat}."};
    case wrong_stats: return {"wrong-count", "{violation}"};
    default: return {"unknown", "{violation}"};
  }
}

std::string quoted(const std::string& name, std::string_view otherwise) {
  return name.empty() ? std::string(otherwise) : '`' + name + '`';
}

std::string locks_text(const Part& side) {
  std::vector<std::string> names;
  names.reserve(side.locks.size());
  for (const protocol::Moment* lock : side.locks)
    names.push_back(quoted(lock->text, "a mutex") +
                    (lock->numbers[0] != 0 ? " only for reading" : ""));
  return names.empty() ? "no lock" : fmt::format("{}", fmt::join(names, " and "));
}

std::string values_text(const std::vector<const protocol::Moment*>& values) {
  std::vector<std::string> texts;
  texts.reserve(values.size());
  for (const protocol::Moment* value : values) {
    const bool list = value->sort() == protocol::Sort::list;
    texts.push_back(list && value->numbers[0] == 0 ? fmt::format("`{}` empty", value->text)
                    : list ? fmt::format("{} in `{}`", value->numbers[0], value->text)
                           : fmt::format("`{}` = {}", value->text, value->value));
  }
  return fmt::format("{}", fmt::join(texts, ", "));
}

std::string deed_text(const Finding& finding) {
  const protocol::Moment* const deed = finding.deed;
  if (deed == nullptr) return "";
  if (deed->kind == protocol::Kind::hook_ends && deed->hook == protocol::Hook::validate &&
      deed->failure == protocol::Failure::quietly) {
    return fmt::format("finds #{} invalid", deed->object);
  }
  if (finding.proof != Proof::silent) return event_text(*deed, deed->text);
  if (deed->kind == protocol::Kind::calls_close) return "closes the pool";
  if (deed->kind == protocol::Kind::pushes) return "adds a task";
  return deed->object != protocol::kNull ? fmt::format("ends its loan of #{}", deed->object)
                                         : "frees a slot";
}

}  // namespace

Diagnosis diagnosis_of(const Finding& finding, const protocol::Record& record) {
  const bool one_file = record.lines.empty() ||
                        record.lines.begin()->first.first == record.lines.rbegin()->first.first;
  const auto at = [&](const Part& part) {
    return part.line == nullptr ? ""
           : one_file           ? fmt::format(" at line {}", part.line->line)
                                : fmt::format(" at {}:{}", part.line->file, part.line->line);
  };
  const auto who = [&](const Part& part) {
    const bool counts = record.violation.rule == protocol::Rule::wrong_stats && part.thread == 0;
    return counts ? "stats()" : thread_name(part.thread);
  };
  const auto use = [](const Part& part) { return part.writes ? "writes" : "reads"; };
  const Part& culprit = finding.culprit;
  const Part& victim = finding.victim;
  const bool by_hook = finding.deed != nullptr && finding.deed->kind == protocol::Kind::hook_ends;
  const auto [cause, pattern] = wording_of(finding.proof);
  Diagnosis diagnosis{
      std::string(cause),
      fmt::format(
          fmt::runtime(pattern), fmt::arg("c", who(culprit)), fmt::arg("v", who(victim)),
          fmt::arg("e", thread_name(finding.earlier.thread)), fmt::arg("cat", at(culprit)),
          fmt::arg("vat", at(victim)), fmt::arg("eat", at(finding.earlier)),
          fmt::arg("cuse", use(culprit)), fmt::arg("vuse", use(victim)),
          fmt::arg("clocks", locks_text(culprit)), fmt::arg("vlocks", locks_text(victim)),
          fmt::arg("name", finding.name), fmt::arg("memory", quoted(finding.name, "some memory")),
          fmt::arg("mutex", quoted(finding.name, "a mutex")),
          fmt::arg("list", quoted(finding.name, "a list")),
          fmt::arg("on", finding.name.empty() ? "" : " on " + quoted(finding.name, "")),
          fmt::arg("seen", values_text(finding.seen)),
          fmt::arg("stays", finding.seen.empty()
                                ? ""
                                : ": " + who(victim) + " still sees " + values_text(finding.seen)),
          fmt::arg("deed", deed_text(finding)), fmt::arg("o", fmt::format("#{}", finding.object)),
          fmt::arg("thrower",
                   by_hook ? hook_name(finding.deed->hook) : thread_name(culprit.thread)),
          fmt::arg("cap", record.cap),
          fmt::arg("test", finding.earlier.line == culprit.line ? "its test"
                                                                : "the test" + at(finding.earlier)),
          fmt::arg("violation", violation_text(record.violation, record.detail))),
      {},
      hints_for(finding.proof)};
  // The lines are all of one file, and a closing brace is only better than nothing.
  for (const Location* line : finding.blamed) {
    std::vector<Location>& lines = diagnosis.lines;
    if (line == nullptr || lines.size() == kMostBlamed) continue;
    if (lines.empty() || (line->file == lines[0].file && !protocol::is_brace(*line) &&
                          std::ranges::count(lines, line->line, &Location::line) == 0)) {
      lines.push_back(*line);
    }
  }
  std::ranges::sort(diagnosis.lines, {}, &Location::line);
  return diagnosis;
}

void mark_lost(protocol::Record& record, const Finding& finding) {
  if (finding.proof != Proof::loses_object && finding.proof != Proof::stays_lent) return;
  for (protocol::Moment& moment : record.moments) {
    for (ObjectState& object : moment.objects) {
      if (&moment > finding.deed && object.number == finding.object && object.place == "idle")
        object.place = "lost";
    }
  }
}

}  // namespace poolbook::report
