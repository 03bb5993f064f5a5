/// @file
/// Homework: each student mends pools of their own, which follow from the roster and a secret.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "course/roster.hpp"
#include "drill/closeness.hpp"
#include "drill/drill.hpp"
#include "driver/pool_file.hpp"

namespace poolbook::drill {

/// How many tokens a mend may add and remove, in all.
inline constexpr int kFurthestMend = 100;

/// What a class was set: for each student, one pool with a mistake for each step.
class Homework {
 public:
  /// Throws NoVerdict if two students of `roster` cannot be told apart.
  Homework(course::Roster roster, std::uint64_t secret, std::vector<int> steps);

  /// What hand_out() wrote to `folder`. Throws NoVerdict unless it gives the same pools as then.
  static Homework read(const std::filesystem::path& folder);

  /// Writes the key, a copy of the roster, and a folder for each student. Homework that is in
  /// `folder` already keeps its secret, its steps and its students' files. Otherwise the secret is
  /// random, and the steps are all, unless they are given.
  static Homework hand_out(const std::filesystem::path& roster, const std::filesystem::path& folder,
                           std::optional<std::uint64_t> secret, std::vector<int> steps);

  /// One student's share.
  struct Share {
    std::string folder;          ///< Its name, under `students`.
    std::vector<Drill> drills;   ///< One for each step.
    std::vector<Tokens> tokens;  ///< Those of each drill.
  };

  /// In the roster's order.
  const std::vector<Share>& shares() const { return shares_; }
  /// In order.
  const std::vector<int>& steps() const { return steps_; }

  /// Throws NoVerdict unless `file` is a small change to the pool that its student was set.
  void require_mend(const course::Submission& submission, const PoolFile& file) const;

 private:
  std::vector<std::size_t> authors_of(const course::Submission& submission) const;
  std::uint64_t fingerprint() const;

  course::Roster roster_;
  std::uint64_t secret_;
  std::vector<int> steps_;
  std::vector<Share> shares_;
};

}  // namespace poolbook::drill
