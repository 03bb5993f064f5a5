#include <fmt/format.h>

#include <string_view>

#include "course/grade.hpp"
#include "report/text.hpp"

namespace poolbook::course {
namespace {

// A spreadsheet runs a cell that starts like a formula, even a quoted one. An apostrophe stops it.
std::string csv_text(std::string_view raw) {
  const std::string text = report::well_formed(report::printable(raw));
  const std::size_t first = text.find_first_not_of(" \n");
  const bool formula = first != std::string::npos && first == text.find_first_of("=+-@");
  std::string cell = formula ? "\"'" : "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

}  // namespace

std::string grade_csv(const std::vector<Grade>& grades) {
  std::string csv = "submission,score,max_score,notes";
  for (const StepGrade& step : grades.front().steps) {
    csv += fmt::format(",step{}", step.step);
    for (const Mark& mark : step.marks) csv += fmt::format(",step{}.{}", step.step, mark.name);
  }
  for (const Grade& grade : grades) {
    csv +=
        fmt::format("\r\n{},{},{},{}", csv_text(grade.submission), grade.score(), grade.max_score(),
                    csv_text(fmt::format("{}", fmt::join(grade.notes(), "; "))));
    for (const StepGrade& step : grade.steps) {
      csv += fmt::format(",{}", step.score());
      for (const Mark& mark : step.marks) csv += mark.earned ? ",1" : ",0";
    }
  }
  return csv + "\r\n";
}

}  // namespace poolbook::course
