/// @file
/// The steps that a run has graded so far, kept in the cache until it has ended well.
#pragma once

#include <cstddef>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "course/grade.hpp"
#include "driver/pool_file.hpp"

namespace poolbook::course {

/// Losing or damaging what it keeps costs only time. Any thread may call it.
class SavedMarks {
 public:
  /// Sees what earlier runs of this very program have left.
  SavedMarks();

  /// What keep() was given for `file` and `context`, unless any of its sources has changed.
  std::optional<StepGrade> find(const PoolFile& file, const std::string& context);
  /// Saves `grade`, if it can.
  void keep(const PoolFile& file, const std::string& context,
            const std::vector<std::filesystem::path>& sources, const StepGrade& grade);
  /// How often find() has found something.
  std::size_t reused() const { return reused_; }
  /// Deletes what this run has found or kept.
  void forget();

 private:
  std::filesystem::path place_of(const PoolFile& file, const std::string& context);

  std::string program_;
  std::mutex mutex_;  // guards everything below
  std::vector<std::string> used_;
  std::size_t reused_ = 0;
};

}  // namespace poolbook::course
