#include "report/check_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <climits>

#include "protocol/fault.hpp"
#include "report/matrix_text.hpp"

namespace poolbook::report {
namespace {

std::string verdict_row(Verdict verdict, std::string_view name, std::string_view what,
                        const Style& style) {
  const std::string head = fmt::format("  {:3}{:24}", mark(verdict), name);
  return (verdict == Verdict::breaks ? style.bad(head) : style.good(head)) + std::string(what) +
         '\n';
}

std::vector<const Break*> breaks_of(const Report& report, bool any) {
  std::vector<const Break*> breaks;
  for (const Check& check : report.checks) {
    if ((any || check.required) && check.verdict == Verdict::breaks)
      breaks.push_back(&check.failure);
  }
  for (const Property& property : report.properties) {
    if (property.verdict == Verdict::breaks) breaks.push_back(&property.failure);
  }
  return breaks;
}

}  // namespace

std::string verdict_text(const Check& check) {
  if (check.verdict == Verdict::cannot_happen) return "cannot happen at this step";
  if (check.verdict == Verdict::breaks)
    return fmt::format("breaks `{}`", about(check.failure.invariant).name);
  const std::string schedules = counted(check.schedules, "schedule");
  if (check.search == Search::complete) return fmt::format("holds: {}, complete", schedules);
  if (!check.cut_short) return fmt::format("holds: {}, bound {}", schedules, check.bound);
  if (check.bound < 0) return fmt::format("holds: {}, cut short in bound 0", schedules);
  return fmt::format("holds: {}, cut short after bound {}", schedules, check.bound);
}

std::string verdict_text(const Property& property) {
  if (property.verdict == Verdict::breaks)
    return fmt::format("breaks `{}`", about(property.failure.invariant).name);
  return fmt::format("holds: {}, seed {}", counted(property.cases, "case"), property.seed);
}

std::string checks_text(const Report& report, const Style& style) {
  std::string text;
  std::vector<std::string_view> later;
  const auto required = [](const Check& check) { return check.required; };
  const bool any_required = std::ranges::any_of(report.checks, required);
  for (const Check& check : report.checks) {
    if (report.recognised && check.verdict == Verdict::cannot_happen && report.checks.size() > 1)
      continue;
    if (check.required || !any_required) {
      text += verdict_row(check.verdict, check.fault, verdict_text(check), style);
    } else if (check.verdict == Verdict::breaks) {
      later.emplace_back(check.fault);
    }
  }
  for (const Property& property : report.properties)
    text +=
        verdict_row(property.verdict, "property " + property.name, verdict_text(property), style);
  if (later.empty()) return text;
  const std::size_t more = later.size() - std::min<std::size_t>(later.size(), 2);
  later.resize(later.size() - more);
  return text +
         style.faint(fmt::format("For later steps: {}{} still break{} it.", fmt::join(later, ", "),
                                 more == 0 ? "" : fmt::format(" and {} more", more),
                                 later.size() == 1 ? "s" : "")) +
         '\n';
}

std::string search_text(const Report& report) {
  std::vector<std::string_view> partial;
  int bound = INT_MAX;
  for (const Check& check : report.checks) {
    if (!check.required || check.search == Search::complete) continue;
    partial.emplace_back(check.fault);
    bound = std::min(bound, check.bound);
  }
  if (partial.empty()) return "Searched completely: no schedule of these stories breaks it.\n";
  return wrap(fmt::format("Searched completely, except {}: {}.", fmt::join(partial, ", "),
                          bound < 0
                              ? "only some schedules"
                              : "every schedule with up to " +
                                    counted(static_cast<std::uint64_t>(bound), "disturbance")));
}

std::string other_breaks_text(const Report& report, const Break& shown) {
  std::vector<std::string> names;
  for (const Break* failure : breaks_of(report, false)) {
    if (failure != &shown) names.push_back(fault_of(*failure));
  }
  return names.empty() ? "" : wrap(fmt::format("Also breaks: {}.", fmt::join(names, ", ")));
}

std::string advice_text(const Report& report, const Style& style) {
  std::string text;
  for (const std::string& warning : report.warnings) text += wrap(warning);
  for (const Advice& advice : report.advice) {
    const std::string where =
        advice.where.line == 0
            ? ""
            : fmt::format(", {}:{}", printable(advice.where.file), advice.where.line);
    text += style.strong(fmt::format("Advice ({}{}):", advice.name, where)) + '\n' +
            wrap(advice.message, 2);
  }
  return text;
}

const Break* first_failure(const Report& report, bool any) {
  const std::vector<const Break*> breaks = breaks_of(report, any);
  // With no lock at all, every other break follows from that one.
  for (const Break* failure : breaks) {
    if (report.recognised && !report.recognised->synchronises && fault_of(*failure) == "data-race")
      return failure;
  }
  const auto known = std::ranges::find_if(
      breaks, [](const Break* failure) { return failure->diagnosis.cause != Diagnosis().cause; });
  return known != breaks.end() ? *known : breaks.empty() ? nullptr : breaks.front();
}

std::string fault_of(const Break& failure) {
  return failure.replay.substr(0, failure.replay.find(':'));
}

std::string fix_text(const Pitfall& pitfall, const Style& style) {
  std::string text;
  for (const Edit& edit : pitfall.edits) {
    text += style.faint(fmt::format("  {}:{}", pitfall.file, edit.line)) + '\n';
    for (const std::string& line : edit.wrong) text += style.bad("  -" + line) + '\n';
    for (const std::string& line : edit.right) text += style.good("  +" + line) + '\n';
  }
  return text;
}

}  // namespace poolbook::report
