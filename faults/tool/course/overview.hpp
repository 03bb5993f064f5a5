/// @file
/// The instructor's page about a class.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "course/grade.hpp"

namespace poolbook::course {

/// One page of HTML that needs no other file: a plot of the marks, the commonest causes, and what
/// needs a look, `remarks` first. `link` gives the address of a grade's feedback.
std::string overview_html(const std::vector<Grade>& grades, const std::string& title,
                          const std::vector<std::string>& remarks,
                          const std::function<std::string(const Grade&)>& link);

}  // namespace poolbook::course
