#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "course/grade.hpp"
#include "report/text.hpp"

namespace poolbook::course {

// Gradescope reads one submission's results. Those of several are told apart by their names.
std::string grade_gradescope(const std::vector<Grade>& grades) {
  nlohmann::ordered_json tests = nlohmann::ordered_json::array();
  int score = 0;
  bool blank = false;
  std::string remarks;
  for (const Grade& grade : grades) {
    score += grade.score();
    blank |= grade.blank();
    for (const std::string& remark : grade.remarks) remarks += remark + '\n';
    const std::string owner = grades.size() == 1 ? "" : grade.submission + ": ";
    for (const StepGrade& step : grade.steps) {
      for (const Mark& mark : step.marks) {
        tests.push_back(
            {{"name", report::well_formed(fmt::format("{}step{}.{}", owner, step.step, mark.name))},
             {"score", mark.earned ? 1 : 0},
             {"max_score", 1},
             {"status", mark.earned ? "passed" : "failed"},
             {"output", report::well_formed(report::printable(step.explanation(mark)))}});
        if (!step.blank) continue;
        for (const char* field : {"score", "status"}) tests.back().erase(field);
      }
    }
  }
  if (blank) remarks += "Grading did not finish, so this is not your mark. Submit it again.\n";
  nlohmann::ordered_json results{{"score", score},
                                 {"output", report::well_formed(report::printable(remarks))},
                                 {"output_format", "text"},
                                 {"test_name_format", "text"},
                                 {"test_output_format", "text"},
                                 {"tests", tests}};
  if (blank) results.erase("score");
  return results.dump(2) + '\n';
}

}  // namespace poolbook::course
