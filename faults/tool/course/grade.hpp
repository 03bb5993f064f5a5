/// @file
/// Grades, and the reports that carry them. In each, a submission's name and words stay text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "course/submission.hpp"
#include "report/text.hpp"

namespace poolbook::course {

/// One point.
struct Mark {
  std::string name;     ///< A fault, a property, or "no-regression".
  bool earned = false;  ///< Whether the submission gets it.
  std::string summary;  ///< Why, in a few words.
  std::string trace;    ///< The run that breaks it, if one does, and the command that repeats it.
};

/// The mistake to mend first.
struct Finding {
  std::string cause;     ///< Its kind, by which a class's mistakes are counted. Empty: none.
  std::string sentence;  ///< What went wrong.
  std::string lines;     ///< Where to look, as numbered source lines.
};

/// One step of one submission.
struct StepGrade {
  int step = 0;             ///< From 1.
  std::vector<Mark> marks;  ///< Every submission has the same ones, in the same order.
  std::string problem;      ///< Why nothing was run, if nothing was.
  bool blank = false;       ///< The problem is not the submission's, so there is no mark.
  std::string file = {};    ///< The work that was found for it, if any was.
  Finding finding = {};     ///< If a check breaks.

  /// The points earned.
  int score() const;
  /// The points there are.
  int max_score() const { return static_cast<int>(marks.size()); }
  /// All there is to say about `mark`, which is one of this step's.
  std::string explanation(const Mark& mark) const;
};

/// One submission.
struct Grade {
  std::string submission;        ///< Its path as given, or its name in a download.
  std::vector<StepGrade> steps;  ///< The steps that were set.
  Student student = {};          ///< Whose it is.
  std::vector<std::string> remarks =
      {};  ///< What was decided on the way, such as between two files.

  /// The points earned.
  int score() const;
  /// The points there are.
  int max_score() const;
  /// Whether any step is blank. Then so is the total.
  bool blank() const;
  /// The first line of each step's problem, and the remarks.
  std::vector<std::string> notes() const;
  /// Whether the marks may say less about the work than a person would see.
  bool needs_a_look() const;
};

/// `raw`, fit for an attribute or an element of XML or HTML.
std::string xml_text(std::string_view raw);

/// A row for each submission, for the terminal. There must be at least one, here and below.
std::string grade_table(const std::vector<Grade>& grades, const report::Style& style);

/// RFC 4180: a row for each submission, and a column for each step and each mark.
std::string grade_csv(const std::vector<Grade>& grades);

/// JUnit XML: a suite for each submission, and a case for each mark.
std::string grade_junit(const std::vector<Grade>& grades);

/// Gradescope's `results.json`: a test for each mark.
std::string grade_gradescope(const std::vector<Grade>& grades);

}  // namespace poolbook::course
