/// @file
/// The systematic search of schedules.
#pragma once

#include <climits>
#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "sim/chooser.hpp"

namespace poolbook::sim {

/// Walks, depth first, every schedule within its limits: `do { run(...); } while (search.next());`
///
/// Two schedules in which each thread has seen the same things are in the same state, however their
/// turns were interleaved. A run that comes to a state which has been searched is abandoned.
class Search : public Chooser {
 public:
  /// Choices past this many in one run are not explored.
  static constexpr std::size_t kMaxDepth = 4096;
  /// As a bound: any number of disturbances.
  static constexpr int kUnbounded = INT_MAX;

  /// A schedule may have `bound` disturbances, of which `endless` may be other than preemptions.
  /// Unless `reduced`, no state is remembered.
  Search(int bound, int endless, bool reduced)
      : bound_(bound), endless_(endless), reduced_(reduced) {}

  std::size_t choose(const Choice& choice) override;

  /// Moves to the next schedule. False when there is none.
  bool next();

  /// Whether the latest run was abandoned.
  bool abandoned() const { return abandoned_; }
  /// Whether some run went past kMaxDepth.
  bool truncated() const { return truncated_; }
  /// Whether the bound has ruled out an option that an unbounded search would take.
  bool bounded() const { return bounded_; }
  /// Whether any option has been ruled out.
  bool limited() const { return limited_; }

 private:
  struct Node {
    std::size_t taken;
    std::size_t affordable;
    std::size_t options;
  };

  bool seen_before(const Choice& choice);

  const int bound_;
  const int endless_;
  const bool reduced_;
  std::vector<Node> path_;
  std::unordered_map<std::uint64_t, int> cheapest_;  // the fewest disturbances that led to a state
  std::size_t depth_ = 0;
  int spent_ = 0;
  int spent_endless_ = 0;
  bool abandoned_ = false;
  bool truncated_ = false;
  bool bounded_ = false;
  bool limited_ = false;
};

}  // namespace poolbook::sim
