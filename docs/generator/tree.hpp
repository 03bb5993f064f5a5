/// @file
/// The choices of one story, as the engine itself offers them, with equal states merged.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "driver/run.hpp"

namespace poolbook::book {

/// One thing that may happen next.
struct Branch {
  protocol::Move move;                 ///< What.
  std::string thread;                  ///< To whom.
  std::string text;                    ///< In the engine's words.
  std::vector<Event> rows = {};        ///< What happens up to the next choice.
  std::optional<std::size_t> to = {};  ///< The fork that it leads to. Empty: it was not followed.
};

/// A moment of choice or, with no branches, the end of a run.
struct Fork {
  std::vector<Branch> branches;  ///< In the order that a replay token numbers them.
  std::optional<Break> failure;  ///< If the run has ended in a break.
};

/// Runs of one story against one pool.
struct Tree {
  std::vector<Event> opening;  ///< What happens before the first fork.
  std::vector<Fork> forks;     ///< The first is where every run starts.
};

/// How many spurious wakeups a run may have: as many as in the checker's complete search.
inline constexpr int kMostSpurious = kDefaultBound;

/// Follows `route` as far as it fits, and then other runs of its story, least disturbed first. It
/// starts no new run once it has followed `budget` branches. Every run that it starts, it ends.
Tree explore(const PoolFile& pool, const Token& route, std::size_t budget);

}  // namespace poolbook::book
