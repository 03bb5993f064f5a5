/// @file
/// What a learner is told about a failure: the run that shows it, and hints.
#pragma once

#include <string>

#include "report/text.hpp"
#include "workbook/standing.hpp"

namespace poolbook::workbook {

/// A hint has this many levels: a question, the idea, the shape of the code.
inline constexpr int kHintLevels = 3;

/// "workbook/step2.hpp fails overload", with its part if the step has parts.
std::string headline(const Standing& standing, const Goal& goal);

/// The run in which `goal` breaks.
std::string failure_text(const Goal& goal, const report::Style& style);

/// The first `levels` levels of the hint for the cause of its break.
std::string hint_text(const Goal& goal, int levels, const report::Style& style);

/// The hints that have been asked for. They start again from the question at each new mistake.
class Hints {
 public:
  /// Opens the next level for `goal`. Returns false if there is none.
  bool more(const Goal& goal);
  /// The open levels, if they are about `goal`.
  std::string text(const Goal& goal, const report::Style& style) const;

 private:
  std::string subject_;
  int levels_ = 0;
};

}  // namespace poolbook::workbook
