#include "course/feedback.hpp"

#include <fmt/format.h>

namespace poolbook::course {
namespace {

std::string points_text(const auto& part, bool blank) {
  return blank ? "not marked yet" : fmt::format("{} of {}", part.score(), part.max_score());
}

std::string step_summary(const StepGrade& step) {
  std::string text = fmt::format("\nStep {}: {}{}\n", step.step, points_text(step, step.blank),
                                 step.file.empty() ? "" : ", for " + step.file);
  if (!step.problem.empty()) return text + step.problem + '\n';
  for (const Mark& mark : step.marks) {
    text += fmt::format("  {}  {:18}{}\n", mark.earned ? 1 : 0, mark.name, mark.summary);
  }
  if (step.finding.cause.empty()) return text;
  return text + '\n' + report::wrap("Mend this first. " + step.finding.sentence, 2) +
         step.finding.lines;
}

}  // namespace

std::string feedback_text(const Grade& grade, const std::string& title) {
  std::string text =
      fmt::format("{}, {}: {}\n", title, grade.submission, points_text(grade, grade.blank()));
  for (const std::string& remark : grade.remarks) text += report::wrap("Note: " + remark);
  for (const StepGrade& step : grade.steps) text += step_summary(step);
  for (const StepGrade& step : grade.steps) {
    for (const Mark& mark : step.marks) {
      if (mark.trace.empty()) continue;
      text += fmt::format("\n{:-<{}}\nStep {}: {}", "", report::kWidth, step.step,
                          step.explanation(mark));
    }
  }
  return report::well_formed(report::printable(text));
}

}  // namespace poolbook::course
