#include "report/recognised_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>

#include "protocol/fault.hpp"

namespace poolbook::report {
namespace {

std::string labelled(std::string_view label, const std::string& text) {
  constexpr std::size_t kIndent = 11;
  return wrap(printable(text), kIndent).replace(0, label.size(), label);
}

std::string when_full_text(const Recognised& pool) {
  const protocol::Habits& habits = pool.habits;
  const std::string gives_up = pool.throws ? "throws" : "returns no object";
  const std::string cap =
      habits.fixed_cap != 0 ? fmt::format("at {}, ", counted(habits.fixed_cap, "object")) : "";
  switch (pool.when_full) {
    case WhenFull::blocks: return cap + "it blocks until an object comes back";
    case WhenFull::refuses: return fmt::format("{}it {} at once", cap, gives_up);
    case WhenFull::grows:
      return fmt::format("it grows: it lent {} objects at once", protocol::kMostLent);
    case WhenFull::breaks: return "not known: it went wrong while it was being filled";
    default:
      return fmt::format("{}it waits {}, and then {}", cap,
                         habits.own_timeout > 0
                             ? milliseconds(std::chrono::nanoseconds(habits.own_timeout)) + " ms"
                             : "for the timeout",
                         gives_up);
  }
}

bool breaks(const Check& check) { return check.verdict == Verdict::breaks; }

// What a break shows that no step requires of this pool.
std::string weakness(const Check& check) {
  static const std::map<std::string_view, std::string_view> kCauses{
      {"double-release", "A double release"},
      {"foreign-release", "Something that it never lent, if given back,"},
      {"stale-release", "A second release, after another caller has the object,"},
      {"leak", "A borrower that never gives back"},
      {"exhaustion", "A holder that never gives back"},
      {"failing-make", "A failure to make an object"},
      {"slow-hook", "An object that is slow to make"}};
  const auto cause = kCauses.find(check.fault);
  const protocol::Rule rule = check.failure.violation.rule;
  const std::string effect =
      rule == protocol::Rule::lends_held ? "lends one object to two callers"
      : check.fault == "slow-hook" && check.failure.invariant == Invariant::prompt
          ? "holds up other callers"
      : rule == protocol::Rule::waits_for_ever ? "leaves a caller waiting for ever"
      : rule == protocol::Rule::slot_lost || rule == protocol::Rule::waits_for_leak
          ? "loses a slot for good"
          : fmt::format("breaks `{}`", about(check.failure.invariant).name);
  return fmt::format("{} {}; step {} fixes that.",
                     cause != kCauses.end() ? cause->second : check.fault, effect,
                     find_fault(check.fault)->from);
}

std::string step_text(const Report& report) {
  const Recognised& pool = *report.recognised;
  const auto race = std::ranges::find(report.checks, "data-race", &Check::fault);
  if (!pool.synchronises && race != report.checks.end() && breaks(*race))
    return wrap(
        "It has no lock at all, so it may simply be meant for one thread. Step 2 adds one.");
  if (!report.passed()) return "";
  if (pool.when_full == WhenFull::grows)
    return wrap("This is a correct step 1, and safe for threads. It has no cap; step 2 adds one.");
  const int step = step_reached(report);
  const auto next = std::ranges::find_if(report.checks, breaks);
  if (next == report.checks.end())
    return wrap(fmt::format(
        "This is a correct step {}, and no later fault that could be run breaks it.", step));
  return wrap(fmt::format("This is a correct step {}. {}", step, weakness(*next)));
}

}  // namespace

const char* name_of(WhenFull habit) {
  return std::array{"blocks", "times-out", "refuses", "grows", "breaks"}.at(
      static_cast<std::size_t>(habit));
}

std::string recognised_text(const Recognised& pool) {
  std::vector<std::string> calls{pool.acquire, pool.try_acquire, pool.release, pool.close};
  std::erase(calls, "");
  return labelled("Pool:", pool.adapter.empty()
                               ? fmt::format("{}, through its {}", pool.class_name, pool.built)
                               : pool.built) +
         labelled("Calls:", fmt::format("{}{}", fmt::join(calls, ", "),
                                        pool.release.empty() ? "; its handle gives back" : "")) +
         labelled("When full:", when_full_text(pool));
}

int step_reached(const Report& report) {
  const Capabilities offered = report.recognised->habits.capabilities;
  int step = covers(offered, kCap) ? kSteps - 1 : 1;
  // A lease rules a wrong release out. Otherwise step 3 is reached only by being put through one.
  if (!covers(offered, kLeases) && !covers(offered, kPointers | kRepeats | kTwins))
    step = std::min(step, 2);
  for (const Check& check : report.checks) {
    if (breaks(check)) step = std::min(step, find_fault(check.fault)->from - 1);
  }
  return step;
}

std::string standing_text(const Report& report) {
  const Recognised& pool = *report.recognised;
  std::string text = step_text(report);
  if (!report.passed()) return text;
  text += wrap("Not checked: resetting and validating objects, which needs step 4's hooks.");
  if (!covers(pool.habits.capabilities, kWatched) && !pool.object.empty() && !pool.has_base) {
    text +=
        wrap("Nor making and destroying them. For that, include <poolbook/object.hpp> and write") +
        fmt::format("  struct {} : poolbook::Object {{\n", printable(pool.object));
  } else if (!covers(pool.habits.capabilities, kWatched)) {
    text += wrap(
        "Nor making and destroying them: that needs each to be a poolbook::Object with an address "
        "of its own for life.");
  }
  return text;
}

}  // namespace poolbook::report
