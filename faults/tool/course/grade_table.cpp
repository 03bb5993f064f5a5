#include <fmt/format.h>

#include <algorithm>

#include "course/grade.hpp"

namespace poolbook::course {
namespace {

std::string score_cell(bool blank, int score, int max_score, const report::Style& style) {
  if (blank) return fmt::format("{:>8}", fmt::format("-/{}", max_score));
  const std::string cell = fmt::format("{:>8}", fmt::format("{}/{}", score, max_score));
  return score == max_score ? style.good(cell) : score == 0 ? style.bad(cell) : cell;
}

}  // namespace

// The name goes last, where no alphabet or length can upset the columns.
std::string grade_table(const std::vector<Grade>& grades, const report::Style& style) {
  std::string head;
  for (const StepGrade& step : grades.front().steps) head += fmt::format("  step {}", step.step);
  std::string table = style.faint(head + "   total  submission") + '\n';
  for (const Grade& grade : grades) {
    for (const StepGrade& step : grade.steps) {
      table += score_cell(step.blank, step.score(), step.max_score(), style);
    }
    std::string name = report::printable(grade.submission);
    std::replace(name.begin(), name.end(), '\n', '?');
    table +=
        score_cell(grade.blank(), grade.score(), grade.max_score(), style) + "  " + name + '\n';
  }
  std::string notes;
  for (const Grade& grade : grades) {
    for (const std::string& note : grade.notes()) notes += report::printable(note) + '\n';
  }
  return notes.empty() ? table : table + '\n' + notes;
}

}  // namespace poolbook::course
