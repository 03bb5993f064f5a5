/// @file
/// Marks submissions. A point is for what the learner did, so it is measured against the starter.
#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "course/grade.hpp"
#include "course/saved_marks.hpp"
#include "workbook/assignment.hpp"

namespace poolbook::course {

using workbook::Assignment;

/// One run over a class.
struct Grading {
  Assignment assignment;        ///< What was set.
  bool steps_assumed = false;   ///< Nobody said which steps, so a missing one gets a remark.
  SavedMarks* saved = nullptr;  ///< Lets a run that was interrupted go on.
  /// Hears of a grade before each of its steps, while the rest are blank. One call at a time.
  std::function<void(const Grade&)> on_step = nullptr;
  /// Hears of each grade as it ends, and may drop what is no longer needed. Likewise.
  std::function<void(Grade&)> on_grade = nullptr;
  /// Set if the work is to mend a given pool: it throws NoVerdict for a file that is no such mend.
  /// There are no starters then, and a step has one point, for passing.
  std::function<void(const Submission&, const PoolFile&)> require_mend = nullptr;

  /// Whatever goes wrong with a submission costs only its own marks, and a fault of the machine
  /// leaves them blank. Throws NoVerdict, before any is graded, if the checker cannot run.
  std::vector<Grade> run(const std::vector<Submission>& submissions) const;
};

/// The same in one call, for the submissions_in() `paths`.
std::vector<Grade> grade(const std::vector<std::filesystem::path>& paths,
                         const Assignment& assignment,
                         const std::function<void(const Grade&)>& on_grade);

}  // namespace poolbook::course
