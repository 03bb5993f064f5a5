/// @file
/// What a learner has found and missed, and which drill that calls for next.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "drill/drill.hpp"

namespace poolbook::drill {

/// One drill that was answered.
struct Answer {
  std::uint64_t seed = 0;  ///< The drill's.
  std::string cause;       ///< That of its mistake. Empty if it had none.
  bool right = false;      ///< Whether the learner was.
};

/// The last answers, oldest first.
using History = std::vector<Answer>;

/// `poolbook/drills.json` in the user's state folder.
std::filesystem::path usual_history();

/// Empty if `file` is missing. Throws NoVerdict if it is no history, or of a newer format.
History read_history(const std::filesystem::path& file);

/// Adds `answer` to `file`, which keeps the last 200.
void record(const std::filesystem::path& file, const Answer& answer);

/// How many finds each missed cause still owes. A miss adds two, up to four.
std::map<std::string, int> debts(const History& history);

/// A drill for one of `steps` that is not in `history`. While there are debts, about half of the
/// mistakes are of those causes. Correct drills stay as likely as ever.
Drill next_drill(const History& history, const std::vector<int>& steps, std::uint64_t chance);

}  // namespace poolbook::drill
