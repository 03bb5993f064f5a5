/// @file
/// Grades, and the reports that carry them. In each, a submission's name and words stay text.
#pragma once

#include <string>
#include <vector>

#include "report/text.hpp"

namespace poolbook::course {

/// One point.
struct Mark {
  std::string name;     ///< A fault, a property, or "no-regression".
  bool earned = false;  ///< Whether the submission gets it.
  std::string summary;  ///< Why, in a few words.
  std::string trace;    ///< The run that breaks it, if one does.
};

/// One step of one submission.
struct StepGrade {
  int step = 0;             ///< From 1.
  std::vector<Mark> marks;  ///< Every submission has the same ones, in the same order.
  std::string problem;      ///< Why nothing was run, if nothing was.

  /// The points earned.
  int score() const;
  /// The points there are.
  int max_score() const { return static_cast<int>(marks.size()); }
  /// All there is to say about `mark`, which is one of this step's.
  std::string explanation(const Mark& mark) const;
};

/// One submission.
struct Grade {
  std::string submission;        ///< Its path, as given.
  std::vector<StepGrade> steps;  ///< The steps that were set.

  /// The points earned.
  int score() const;
  /// The points there are.
  int max_score() const;
  /// The first line of each step's problem.
  std::vector<std::string> notes() const;
};

/// A row for each submission, for the terminal. There must be at least one, here and below.
std::string grade_table(const std::vector<Grade>& grades, const report::Style& style);

/// RFC 4180: a row for each submission, and a column for each step and each mark.
std::string grade_csv(const std::vector<Grade>& grades);

/// JUnit XML: a suite for each submission, and a case for each mark.
std::string grade_junit(const std::vector<Grade>& grades);

/// Gradescope's `results.json`: a test for each mark.
std::string grade_gradescope(const std::vector<Grade>& grades);

}  // namespace poolbook::course
