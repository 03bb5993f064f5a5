/// @file
/// Keeps the standing of every exercise up to date while the learner edits.
#pragma once

#include <cstddef>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "base/terminal.hpp"
#include "workbook/folder.hpp"
#include "workbook/saves.hpp"
#include "workbook/standing.hpp"

namespace poolbook::workbook {

/// Checks one exercise at a time, in the background. Call it from one thread only.
class Progress {
 public:
  /// Nothing is checked before the first refresh(). Throws NoVerdict if there is no exercise.
  explicit Progress(const Folder& folder);
  /// For one file, which counts as step 1 here whatever its interface.
  explicit Progress(const PoolFile& file);

  /// Looks for saves, and drops any run that they make stale. Returns the steps whose own file was
  /// saved.
  std::vector<int> notice_saves();
  /// Takes in what the run has found, and starts the next. The exercise of `first` goes first.
  /// Returns whether there is news.
  bool refresh(int first);

  /// The number of the last step.
  int steps() const { return static_cast<int>(exercises_.size()); }
  /// What is known about `step`.
  const Standing& of(int step) const { return exercises_[static_cast<std::size_t>(step - 1)]; }
  /// Whether every exercise has been checked as it is now.
  bool settled() const;
  /// Waits a moment for a key. A script's keys are all there at once, so each of those waits until
  /// it has something to act on.
  std::optional<char> next_key(Terminal& terminal) const;

 private:
  void start(Standing& exercise);
  void stop();

  Saves saves_;
  std::vector<Standing> exercises_;
  Standing* running_ = nullptr;

  std::mutex mutex_;  // guards news_
  std::optional<Standing> news_;

  std::jthread worker_;  // last, so that it ends before anything that it uses
};

}  // namespace poolbook::workbook
