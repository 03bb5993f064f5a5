#include <fmt/format.h>
#include <fmt/ranges.h>

#include "course/grade.hpp"
#include "course/sheet.hpp"
#include "report/text.hpp"

namespace poolbook::course {

namespace {

std::string text_cell(std::string_view raw) {
  return quoted_cell(no_formula(report::well_formed(report::printable(raw))));
}

}  // namespace

std::string grade_csv(const std::vector<Grade>& grades) {
  std::string csv = "submission,score,max_score,notes";
  for (const StepGrade& step : grades.front().steps) {
    csv += fmt::format(",step{}", step.step);
    for (const Mark& mark : step.marks) csv += fmt::format(",step{}.{}", step.step, mark.name);
  }
  for (const Grade& grade : grades) {
    const auto number = [](bool blank, int score) { return blank ? "" : std::to_string(score); };
    csv += fmt::format("\r\n{},{},{},{}", text_cell(grade.submission),
                       number(grade.blank(), grade.score()), grade.max_score(),
                       text_cell(fmt::format("{}", fmt::join(grade.notes(), "; "))));
    for (const StepGrade& step : grade.steps) {
      csv += ',' + number(step.blank, step.score());
      for (const Mark& mark : step.marks) csv += ',' + number(step.blank, mark.earned ? 1 : 0);
    }
  }
  return csv + "\r\n";
}

}  // namespace poolbook::course
