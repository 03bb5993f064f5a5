/// @file
/// What an instructor has set, and the file that carries it: see @ref grading.
#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

namespace poolbook::workbook {

/// What an assignment's file is called in a handout.
inline constexpr const char* kAssignmentFile = "assignment.conf";

/// What was set. It is the same for every submission, and no submission can change it.
struct Assignment {
  std::vector<int> steps;                ///< In order. A pool file can answer only a single one.
  std::string class_name = {};           ///< Empty: `Pool`.
  std::chrono::seconds time_limit{300};  ///< For one step of one submission.
  std::string title = "poolbook";        ///< Its name in the gradebook.
  bool starters = false;  ///< Whether each step has its starter, which answers the step before.
  bool solution = false;  ///< Whether `solution` works in the handout.
};

/// The assignment in the file `path`, or in that handout. Throws NoVerdict, naming the line.
Assignment read_assignment(std::filesystem::path path);

/// What read_assignment() reads.
std::string assignment_text(const Assignment& assignment);

}  // namespace poolbook::workbook
