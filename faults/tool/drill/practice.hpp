/// @file
/// The dialogue: read a pool, name the line, see the schedule, mend it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "report/text.hpp"

namespace poolbook::drill {

/// One sitting.
struct Practice {
  std::filesystem::path history;              ///< Where answers are kept.
  std::filesystem::path folder;               ///< Where a pool is put to be mended.
  std::vector<int> steps;                     ///< Which drills come.
  std::optional<std::uint64_t> seed;          ///< The first drill, if the learner names one.
  std::uint64_t chance = 0;                   ///< Picks the others.
  std::function<void(std::string_view)> say;  ///< Shows text at once.
  report::Style style = {};                   ///< Its colours.

  /// Sets drills until the learner quits, or `typed` ends.
  void run(std::istream& typed) const;
};

}  // namespace poolbook::drill
