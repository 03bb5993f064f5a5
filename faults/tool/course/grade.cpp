#include "course/grade.hpp"

#include <algorithm>

namespace poolbook::course {

int StepGrade::score() const {
  return static_cast<int>(
      std::count_if(marks.begin(), marks.end(), [](const Mark& mark) { return mark.earned; }));
}

std::string StepGrade::explanation(const Mark& mark) const {
  if (!problem.empty()) return problem;
  return mark.name + ' ' + mark.summary + (mark.trace.empty() ? "" : "\n\n" + mark.trace);
}

int Grade::score() const {
  int sum = 0;
  for (const StepGrade& step : steps) sum += step.score();
  return sum;
}

int Grade::max_score() const {
  int sum = 0;
  for (const StepGrade& step : steps) sum += step.max_score();
  return sum;
}

bool Grade::blank() const { return std::ranges::any_of(steps, &StepGrade::blank); }

std::vector<std::string> Grade::notes() const {
  std::vector<std::string> lines;
  for (const StepGrade& step : steps) {
    std::string line = step.problem.substr(0, step.problem.find('\n'));
    if (line.ends_with(':')) line.pop_back();
    if (!line.empty() && (lines.empty() || lines.back() != line)) lines.push_back(line);
  }
  lines.insert(lines.end(), remarks.begin(), remarks.end());
  return lines;
}

bool Grade::needs_a_look() const {
  const auto has_work = [](const StepGrade& step) { return !step.file.empty(); };
  const auto went_unread = [&](const StepGrade& step) {
    return has_work(step) && !step.problem.empty();
  };
  return blank() || !remarks.empty() || std::ranges::none_of(steps, has_work) ||
         std::ranges::any_of(steps, went_unread);
}

}  // namespace poolbook::course
