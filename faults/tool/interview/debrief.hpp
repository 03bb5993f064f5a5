/// @file
/// What the candidate takes away.
#pragma once

#include <string>
#include <vector>

#include "interview/notes.hpp"
#include "interview/topic.hpp"

namespace poolbook::interview {

/// Where the debrief goes. In a file, what Markdown would take for markup is escaped.
enum class Medium { terminal, file };

/// The debrief of a mock that had `agenda` to ask, as Markdown. `program` starts its commands.
std::string debrief(const Notes& notes, const std::vector<const Topic*>& agenda,
                    const std::string& program, Medium medium);

}  // namespace poolbook::interview
