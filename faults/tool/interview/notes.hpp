/// @file
/// The interviewer's notes: all that a mock needs to go on, and all that its debrief is made from.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace poolbook::interview {

/// A topic that is over.
struct Milestone {
  std::string topic;  ///< Its name.
  int second = 0;     ///< When, on the mock's clock.
  bool held = false;  ///< If not, it was skipped.
  bool asked = true;  ///< If not, the code held before it came up.
};

/// A way in which the candidate's code broke.
struct Bug {
  std::string topic;     ///< What was being asked.
  std::string fault;     ///< What broke it.
  std::string cause;     ///< Empty unless the run proves one.
  std::string sentence;  ///< What happened.
  std::string lesson;    ///< The idea that mends it.
  int second = 0;        ///< When it was first seen.
  bool mended = false;   ///< Whether that fault has held since.
};

/// One mock, so far.
struct Notes {
  int minutes = 0;                        ///< The limit; 0 for none.
  int seconds = 0;                        ///< How much has been used.
  std::vector<Milestone> milestones{};    ///< In the order of the topics.
  std::vector<Bug> bugs = {};             ///< In the order in which they were found.
  std::vector<std::string> answers = {};  ///< The topics whose reference has been shown.

  /// Reads `file`. Throws NoVerdict if it is damaged, or from a later version.
  static Notes load(const std::filesystem::path& file);
  /// Replaces `file` in one step.
  void save(const std::filesystem::path& file) const;
};

/// "07:05".
std::string clock_text(int seconds);

}  // namespace poolbook::interview
