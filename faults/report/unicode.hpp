/// @file
/// A file's name or contents need not be UTF-8, but a report must be.
#pragma once

#include <string>

namespace poolbook::report {

/// `text`, with U+FFFD in place of each sequence that is not UTF-8.
std::string well_formed(const std::string& text);

}  // namespace poolbook::report
