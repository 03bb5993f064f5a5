/// @file
/// How to build a pool with a given cap.
#pragma once

#include <string>
#include <vector>

#include "recognise/calls.hpp"

namespace poolbook::recognise {

/// The part of an adapter that builds its pool.
struct Construction {
  std::vector<std::string> members;  ///< Its lines, one of which declares `pool`.
  std::string shown;                 ///< For the user.
  std::string limit;                 ///< What is given the cap, if its name says "at most".
};

/// How to build `pool`, which lends `handle`. Throws Question.
Construction construction_of(const Class& pool, const Type& handle, const Declarations& all,
                             const Names& names);

}  // namespace poolbook::recognise
