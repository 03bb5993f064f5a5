/// @file
/// How far a file has come. Progress is always worked out from the file, and never stored.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "driver/pool_file.hpp"
#include "protocol/results.hpp"

namespace poolbook::workbook {

/// One thing that a step requires: a fault or a property.
struct Goal {
  std::string name;                     ///< As on the command line.
  std::optional<Verdict> earlier = {};  ///< The last verdict on an earlier version of the file.
  std::optional<Verdict> verdict = {};  ///< Empty until it has been run.
  Break failure = {};                   ///< If it breaks.
  std::string counterexample = {};      ///< If it breaks, and is a property.

  /// Whether it has been run, and breaks.
  bool breaks() const { return verdict == Verdict::breaks; }
  /// Whether it has been run, and does not break.
  bool holds() const { return verdict.has_value() && !breaks(); }
  /// Whether it held before the last save.
  bool held_before() const { return earlier == Verdict::holds; }
};

/// What is known about one exercise, perhaps while it is still being checked.
struct Standing {
  /// Nothing known yet.
  explicit Standing(PoolFile pool);

  PoolFile file;                               ///< The exercise.
  std::vector<Goal> goals;                     ///< In the order in which to mend them.
  std::vector<std::filesystem::path> sources;  ///< The file and its headers, once it has compiled.
  std::string problem;                         ///< Why there is no verdict, if there is none.
  bool machine_fault = false;                  ///< Whether that is no fault of the file.
  bool finished = false;                       ///< Whether nothing more is to come.

  /// Whether it has goals. A step that a handout leaves out has none.
  bool is_set() const { return !goals.empty(); }
  /// How many goals hold.
  std::size_t held() const;
  /// Whether they all do.
  bool passed() const { return held() == goals.size(); }
  /// The goal called `name`, which the step must require.
  const Goal& goal(std::string_view name) const;
  /// The failure to mend next, or null. It is known as soon as every goal ahead of it has been run
  /// or held before, so until the end a goal that has just broken can still take its place.
  const Goal* next_failure() const;
  /// The file has changed, so every verdict becomes an earlier one.
  void outdate();
};

/// Hears how things stand after each check.
using Listener = std::function<void(const Standing&)>;

/// Runs the goals of `standing`; those that held before go last. A file that gets no verdict comes
/// back with its `problem`. Throws Cancelled once `stop` is triggered.
Standing assess(Standing standing, const std::stop_token& stop = {}, const Listener& listener = {});

}  // namespace poolbook::workbook
