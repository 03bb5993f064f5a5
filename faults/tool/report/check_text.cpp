#include "report/check_text.hpp"

#include <fmt/format.h>

#include "protocol/fault.hpp"
#include "report/matrix_text.hpp"

namespace poolbook::report {
namespace {

std::string verdict_row(Verdict verdict, bool required, std::string_view name,
                        std::string_view what, const Style& style) {
  const std::string head = fmt::format("  {:3}{:24}", mark(verdict), name);
  if (!required) return style.faint(head + std::string(what)) + '\n';
  return (verdict == Verdict::breaks ? style.bad(head) : style.good(head)) + std::string(what) +
         '\n';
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
  std::string required;
  std::string later;
  for (const Check& check : report.checks) {
    const std::string step =
        check.required ? "" : fmt::format("step {}: ", find_fault(check.fault)->from);
    (check.required ? required : later) +=
        verdict_row(check.verdict, check.required, check.fault, step + verdict_text(check), style);
  }
  for (const Property& property : report.properties) {
    required += verdict_row(property.verdict, true, "property " + property.name,
                            verdict_text(property), style);
  }
  if (!required.empty()) required = "Required:\n" + required;
  return later.empty() ? required : required + "For later steps:\n" + later;
}

const Break* first_failure(const Report& report, bool any) {
  for (const Check& check : report.checks) {
    if ((any || check.required) && check.verdict == Verdict::breaks) return &check.failure;
  }
  for (const Property& property : report.properties) {
    if (property.verdict == Verdict::breaks) return &property.failure;
  }
  return nullptr;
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
