/// @file
/// What a student gets back.
#pragma once

#include <string>

#include "course/grade.hpp"

namespace poolbook::course {

/// As plain text: the marks, and for each step what to mend first and the runs that break it.
std::string feedback_text(const Grade& grade, const std::string& title);

}  // namespace poolbook::course
