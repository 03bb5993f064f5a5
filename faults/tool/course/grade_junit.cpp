#include <fmt/format.h>

#include <array>
#include <string_view>
#include <utility>

#include "course/grade.hpp"
#include "report/text.hpp"

namespace poolbook::course {
namespace {

std::string junit_case(const Grade& grade, const StepGrade& step, const Mark& mark) {
  const std::string head = fmt::format(R"(    <testcase classname="{}" name="step{}.{}")",
                                       xml_text(grade.submission), step.step, mark.name);
  if (mark.earned) return head + "/>\n";
  const char* kind = step.blank ? "skipped" : step.problem.empty() ? "failure" : "error";
  return fmt::format("{0}>\n      <{1} message=\"{2}\">{3}</{1}>\n    </testcase>\n", head, kind,
                     xml_text(mark.summary), xml_text(step.explanation(mark)));
}

std::string junit_suite(const Grade& grade) {
  std::string cases;
  int errors = 0;
  int skipped = 0;
  for (const StepGrade& step : grade.steps) {
    if (!step.problem.empty()) (step.blank ? skipped : errors) += step.max_score();
    for (const Mark& mark : step.marks) cases += junit_case(grade, step, mark);
  }
  return fmt::format(
      "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" "
      "skipped=\"{}\">\n{}  </testsuite>\n",
      xml_text(grade.submission), grade.max_score(),
      grade.max_score() - grade.score() - errors - skipped, errors, skipped, cases);
}

}  // namespace

// XML has no way to write U+FFFE and U+FFFF at all.
std::string xml_text(std::string_view raw) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kEscapes{
      {{"&", "&amp;"},
       {"<", "&lt;"},
       {">", "&gt;"},
       {"\"", "&quot;"},
       {"\xEF\xBF\xBE", "?"},
       {"\xEF\xBF\xBF", "?"}}};
  std::string text = report::well_formed(report::printable(raw));
  for (const auto& [from, to] : kEscapes) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
      text.replace(at, from.size(), to);
    }
  }
  return text;
}

std::string grade_junit(const std::vector<Grade>& grades) {
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"poolbook\">\n";
  for (const Grade& grade : grades) xml += junit_suite(grade);
  return xml + "</testsuites>\n";
}

}  // namespace poolbook::course
