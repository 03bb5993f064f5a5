/// @file
/// From what the compiler says of some files to the adapter for the pool in them.
#pragma once

#include <string>
#include <vector>

#include "protocol/recognised.hpp"
#include "recognise/calls.hpp"

namespace poolbook::recognise {

/// The class that an adapter is.
inline constexpr const char* kAdapterClass = "PoolbookAdapter";

/// The class templates that may be the pool, and have to be instantiated before that can be told.
/// `class_name` is the user's answer, if there is one.
std::vector<std::string> likely_templates(const Declarations& all, const std::string& class_name);

/// Finds the pool, and drafts its adapter unless the files have one. What only a trial can show is
/// left unset. Throws Question.
Recognised draft(const Declarations& all, const std::string& class_name, const Names& names);

/// An adapter to fill in by hand.
std::string blank_adapter();

}  // namespace poolbook::recognise
