/// @file
/// The file of marks that Canvas or Moodle takes back.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "course/grade.hpp"
#include "course/roster.hpp"

namespace poolbook::course {

/// A roster, with marks.
struct Gradebook {
  std::string csv;                   ///< To upload. Empty if the roster is of neither system.
  std::vector<std::string> remarks;  ///< Who or what is not in it, and why.
};

/// Throws NoVerdict unless `roster` can take the marks of `all`. `file` is what it was read from.
void require_fit(const Roster& roster, const std::string& file, const Class& all);

/// The roster that a Canvas download implies, if `all` is one.
std::optional<Roster> implied_roster(const Class& all);

/// Enters `grades` under `title`, scaled to the points that the roster gives the assignment.
/// Whoever has no mark, or two, is left as they are.
Gradebook gradebook(const Roster& roster, const std::string& title,
                    const std::vector<Grade>& grades);

}  // namespace poolbook::course
