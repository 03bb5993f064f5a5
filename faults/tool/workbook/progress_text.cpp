#include "workbook/progress_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/files.hpp"
#include "protocol/fault.hpp"
#include "report/matrix_text.hpp"
#include "workbook/course.hpp"

namespace poolbook::workbook {
namespace {

std::string tally(const Standing& standing) {
  if (!standing.finished) return "...";
  if (!standing.problem.empty()) return "error";
  if (standing.passed()) return "done";
  return fmt::format("{}/{}", standing.held(), standing.goals.size());
}

std::string goal_row(const Goal& goal, int step, const report::Style& style) {
  const std::string head =
      fmt::format("    {:3}{}", goal.verdict ? report::mark(*goal.verdict) : "?", goal.name);
  if (!goal.breaks()) return (goal.holds() ? style.good(head) : head) + '\n';
  const Part* part =
      step_numbered(step).in_parts ? part_mending(goal.name, goal.failure.invariant) : nullptr;
  return fmt::format("{}breaks `{}`{}\n", style.bad(fmt::format("{:26}", head)),
                     about(goal.failure.invariant).name,
                     part == nullptr ? "" : fmt::format(" (part {})", part->number));
}

std::vector<std::string> wrapped_names(std::string_view verb,
                                       const std::vector<std::string>& names) {
  if (names.empty()) return {};
  return lines_of(report::wrap(fmt::format("That save {} {}.", verb, fmt::join(names, ", "))));
}

}  // namespace

std::string progress_line(const Progress& progress, int current, const report::Style& style) {
  std::string line = "Steps:";
  for (const Step& row : first_steps(progress.steps())) {
    const int step = row.number;
    const Standing& standing = progress.of(step);
    if (!standing.is_set()) continue;
    std::string text = fmt::format("{} {} {}", step, row.word, tally(standing));
    if (step == current) text = style.strong(fmt::format("[{}]", text));
    line += "  " + (standing.passed() ? style.good(text) : text);
  }
  return line + '\n';
}

std::string effect_text(const Standing& standing, const report::Style& style) {
  std::vector<std::string> fixed;
  std::vector<std::string> broke;
  for (const Goal& goal : standing.goals) {
    if (goal.holds() && goal.earlier == Verdict::breaks) fixed.push_back(goal.name);
    if (goal.breaks() && goal.held_before()) broke.push_back(goal.name);
  }
  std::string text;
  for (const std::string& line : wrapped_names("fixed", fixed)) text += style.good(line) + '\n';
  for (const std::string& line : wrapped_names("broke", broke)) text += style.bad(line) + '\n';
  return text;
}

std::string list_text(const Progress& progress, int current, const report::Style& style) {
  std::string text;
  for (const Step& row : first_steps(progress.steps())) {
    const int step = row.number;
    const Standing& standing = progress.of(step);
    if (!standing.is_set()) continue;
    text += fmt::format("{}  {}\n", style.strong(fmt::format("Step {}: {}", step, row.word)),
                        report::printable(standing.file.path.string()));
    if (step != current) continue;
    for (const Goal& goal : standing.goals) text += goal_row(goal, step, style);
  }
  return text;
}

}  // namespace poolbook::workbook
