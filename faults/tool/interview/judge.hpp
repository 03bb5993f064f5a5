/// @file
/// Runs a candidate's file against some topics.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "interview/topic.hpp"
#include "protocol/results.hpp"

namespace poolbook::interview {

/// What came of it. With neither `unmet` nor `failure`, the answer holds.
struct Judgement {
  const Topic* unmet = nullptr;    ///< Its interface was not found for certain, so nothing was run.
  std::string doubt = {};          ///< What was uncertain, as a question, if that is why.
  std::optional<Break> failure{};  ///< The break to talk about.
  Report report = {};              ///< All that was run.

  /// Whether every topic is answered.
  bool holds() const { return unmet == nullptr && !failure; }
};

/// Judges `file` as the answer to all of `topics`, of which the first says what kind of code it
/// is. Throws NoVerdict if it does not compile, or cannot be simulated.
Judgement judge(const std::filesystem::path& file, const std::vector<const Topic*>& topics);

}  // namespace poolbook::interview
