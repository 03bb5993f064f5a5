/// @file
/// The folder that `grade --out` writes: feedback, files to upload, and the instructor's page.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "course/grade.hpp"
#include "course/roster.hpp"

namespace poolbook::course {

/// It is filled as grades come in, so that a class's traces are never in memory together.
class Results {
 public:
  /// For `all`, which must outlive it. `roster` is a file, or empty. Throws NoVerdict if that does
  /// not fit, or if `folder` holds anything but earlier results.
  Results(std::filesystem::path folder, std::string title, const Class& all,
          const std::string& roster);

  /// Writes the feedback of `grade`.
  void add(const Grade& grade) const;
  /// Writes the rest. Returns lines that say what is where.
  std::vector<std::string> finish(const std::vector<Grade>& grades) const;

 private:
  std::string replies(const std::vector<Grade>& grades, System system) const;

  std::filesystem::path folder_;
  std::string title_;
  const Class& all_;
  std::optional<Roster> roster_;
  std::map<std::string, std::string> feedback_;  // from a submission to its file in the folder
};

}  // namespace poolbook::course
