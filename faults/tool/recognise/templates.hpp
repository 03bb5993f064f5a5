/// @file
/// Templates, of which debug information knows nothing until they are instantiated. So the compiler
/// is asked to name them as it reads.
#pragma once

#include <string>
#include <vector>

#include "recognise/declarations.hpp"

namespace poolbook::recognise {

/// GCC does so as it compiles, given these flags.
std::vector<std::string> template_flags();

/// Clang does so in a pass of its own, given these, and only for names that have "ool" or
/// `class_name` in them. Empty for GCC.
std::vector<std::string> listing_flags(const std::string& class_name);

/// Adds the class templates that `output` names to `declarations`, and the member templates to
/// their classes.
void add_templates(const std::vector<std::string>& output, Declarations& declarations);

}  // namespace poolbook::recognise
