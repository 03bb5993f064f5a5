/// @file
/// Finds each step's file in what one student handed in. Marks never decide which is taken.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/files.hpp"
#include "course/archive.hpp"
#include "course/submission.hpp"

namespace poolbook::course {

/// Whether `file` is named as C++ is.
bool is_source(const std::filesystem::path& file);

/// The step that `file` is named after, however untidily, or 0.
int step_in_name(const std::filesystem::path& file);

/// One submission, with its archives unpacked for as long as this object lives.
class Upload {
 public:
  /// Looks through `submission`. Throws only for a fault of the machine.
  explicit Upload(const Submission& submission);

  /// The file to grade for `step`. If that step is `alone`, a lone header of any name will do.
  /// Throws NoVerdict if there is none, or if it is untouched or cannot be read.
  std::filesystem::path work_for(int step, bool alone);
  /// Whether any file is named after `step`.
  bool has_file_for(int step) const;

  /// `text`, with the submission's own names in place of the folders that it was unpacked in.
  std::string shown(std::string text) const;
  /// The names of its files, one on each line.
  std::string listing() const;
  /// What was left out, and which file was taken where there was a choice.
  const std::vector<std::string>& remarks() const { return remarks_; }

 private:
  struct Found {
    std::filesystem::path path;
    int depth;    // in folders and archives
    int nesting;  // in archives
  };

  void look_into(const Found& place, std::vector<Found>& queue);
  std::filesystem::path choose(int step, bool alone);

  const Submission& submission_;
  std::optional<Temporary> scratch_;
  Allowance allowance_{.mib = 256, .files = 20'000};
  std::vector<std::pair<std::string, std::string>> names_;  // a real path, and what to call it
  std::vector<Found> files_;
  std::vector<std::string> remarks_;
};

}  // namespace poolbook::course
