// Runs a tiny program under every schedule. Code after this header uses the simulated types.
#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <future>
#include <map>
#include <set>
#include <stdexcept>
#include <string>

#include "sim/search.hpp"
#include "sim/substitute.hpp"

namespace poolbook::test {

using namespace std::chrono_literals;
using testing::UnorderedElementsAre;

struct Explored {
  int schedules = 0;
  std::set<std::string> results;  // what the program returned, or how it failed
};

inline std::string name_of(sim::Trouble trouble) {
  const std::map<sim::Trouble, std::string> names{{sim::Trouble::deadlock, "deadlock"},
                                                  {sim::Trouble::spinning, "spinning"},
                                                  {sim::Trouble::misuse, "misuse"},
                                                  {sim::Trouble::unsupported, "unsupported"}};
  return names.at(trouble);
}

inline Explored explore(int bound, bool spurious, const std::function<std::string()>& program) {
  Explored explored;
  sim::Search search(bound);
  do {
    std::string result;
    const auto failure = sim::run({.chooser = &search, .spurious = spurious, .patience = 10'000},
                                  [&] { result = program(); });
    explored.results.insert(failure ? name_of(failure->trouble) : result);
    ++explored.schedules;
  } while (search.next());
  return explored;
}

// Everything that `program` can return with two preemptions and no spurious wakeup.
inline std::set<std::string> results_of(const std::function<std::string()>& program) {
  return explore(2, false, program).results;
}

// Runs each body on a thread of its own, to the end.
inline void together(const auto&... bodies) {
  (sim::spawn(bodies), ...);
  sim::join_others();
}

// The time since the run began.
inline std::string milliseconds() { return std::to_string(sim::now() / 1ms); }

}  // namespace poolbook::test
