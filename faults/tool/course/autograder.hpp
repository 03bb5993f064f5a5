/// @file
/// Gradescope's autograder.
#pragma once

#include <string>

#include "workbook/assignment.hpp"

namespace poolbook::course {

/// The zip for `assignment`. It holds poolbook's source, since Gradescope's system is not ours.
std::string autograder_zip(const workbook::Assignment& assignment);

}  // namespace poolbook::course
