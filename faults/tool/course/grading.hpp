/// @file
/// Marks submissions. A point is for what the learner did, so it is measured against the starter.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "course/grade.hpp"

namespace poolbook::course {

/// What was set. It is the same for every submission, and no submission can change it.
struct Assignment {
  std::vector<int> steps;                ///< In order. A pool file can answer only a single one.
  std::string class_name = {};           ///< Empty: `Pool`.
  std::chrono::seconds time_limit{300};  ///< For one step of one submission.
};

/// Grades each of `submissions`, a workbook folder or a pool file. `on_grade` hears of each as it
/// ends, one call at a time. Whatever goes wrong with a submission costs only its own marks.
/// Throws NoVerdict, before any is graded, if one does not exist or the checker cannot run.
std::vector<Grade> grade(const std::vector<std::filesystem::path>& submissions,
                         const Assignment& assignment,
                         const std::function<void(const Grade&)>& on_grade);

}  // namespace poolbook::course
