/// @file
/// Which functions of a class lend, take back and close.
#pragma once

#include <string>
#include <vector>

#include "recognise/declarations.hpp"

namespace poolbook::recognise {

/// What the user has answered with flags. Empty: find out.
struct Names {
  std::string acquire = {};  ///< The function that lends.
  std::string release = {};  ///< The one that takes back.
  std::string close = {};    ///< The one that closes the pool.
  std::string cap = {};      ///< The parameter or field that is the cap.
};

/// One function of the pool, and how an adapter calls it.
struct Call {
  std::string shown;  ///< For the user: "get(timeout)". Empty if there is no such call.
  std::string code;   ///< A member of the adapter.
};

/// The calls of a pool.
struct Calls {
  Type handle;   ///< What an acquire returns, out of any std::optional.
  Call plain;    ///< The acquire that takes no timeout.
  Call timed;    ///< The one that does.
  Call tries;    ///< The one that never waits.
  Call release;  ///< Unless the handle gives back by itself.
  Call close;    ///< If it can be closed.
};

/// Whether `candidate` lends something that can come back.
bool looks_like_a_pool(const Class& candidate, const Declarations& all, const Names& names);

/// The calls of `pool`. Throws Question.
Calls calls_of(const Class& pool, const Declarations& all, const Names& names);

}  // namespace poolbook::recognise
