/// @file
/// The systematic search of schedules.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/chooser.hpp"

namespace poolbook::sim {

/// Walks, depth first, every schedule with at most `bound` disturbances:
/// `do { run(...); } while (search.next());`
class Search : public Chooser {
 public:
  /// Choices past this many in one run are not explored.
  static constexpr std::size_t kMaxDepth = 4096;

  /// Starts at the schedule that takes the first option every time.
  explicit Search(int bound) : bound_(bound) {}

  std::size_t choose(const Choice& choice) override;

  /// Moves to the next schedule. False when there is none.
  bool next();

  /// How many disturbances the latest run had.
  int disturbances() const { return spent_; }
  /// Whether some run went past kMaxDepth.
  bool truncated() const { return truncated_; }

 private:
  struct Node {
    std::size_t taken;
    std::size_t affordable;
    std::uint64_t fingerprint;
  };

  int bound_;
  std::vector<Node> path_;
  std::size_t depth_ = 0;
  int spent_ = 0;
  bool truncated_ = false;
};

}  // namespace poolbook::sim
