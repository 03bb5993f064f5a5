// Has the checker confirm many drills. It takes minutes, so the tests run only a sample.
//
//   drill-sweep [FIRST LAST]     those seeds, or 1 to 200: each planted pool, and each mended one
//   drill-sweep pairs [WORD]     each mistake once in each design, if either's name holds WORD
#include <fmt/format.h>

#include <atomic>
#include <cstdio>
#include <set>
#include <string>
#include <vector>

#include "base/parallel.hpp"
#include "tool/drill/confirm.hpp"

namespace poolbook::test {
namespace {

using drill::Drill;

constexpr std::uint64_t kSeedsForEveryPair = 20'000;

std::string pair_of(const Drill& drill) {
  return drill.design + ' ' + (drill.bug ? drill.bug->name : "correct");
}

std::vector<Drill> one_of_each_pair(const std::string& word) {
  std::vector<Drill> drills;
  std::set<std::string> seen;
  for (std::uint64_t seed = 1; seed <= kSeedsForEveryPair; ++seed) {
    Drill drill = drill::generate(seed);
    const std::string pair = pair_of(drill);
    if (pair.find(word) != std::string::npos && seen.insert(pair).second) {
      drills.push_back(std::move(drill));
    }
  }
  return drills;
}

void print_variety(const std::vector<Drill>& drills) {
  std::set<std::string> shapes;
  std::set<std::string> pairs;
  std::set<std::string> causes;
  int correct = 0;
  for (const Drill& drill : drills) {
    shapes.insert(names_aside(drill.source));
    pairs.insert(pair_of(drill));
    if (drill.bug) causes.insert(drill.bug->cause);
    correct += drill.bug ? 0 : 1;
  }
  fmt::print("{} drills, {} of them correct: {} different pools, names aside; ", drills.size(),
             correct, shapes.size());
  fmt::print("{} pairs of design and mistake; {} causes\n", pairs.size(), causes.size());
}

bool confirm(const std::vector<Drill>& drills, const char* how,
             std::string (*doubt_about)(const Drill&)) {
  std::atomic<std::size_t> agreed = 0;
  in_parallel(drills.size(), [&](std::size_t index) {
    const Drill& drill = drills[index];
    std::string doubt;
    try {
      doubt = doubt_about(drill);
    } catch (const NoVerdict& error) {
      doubt = error.what();
    }
    if (doubt.empty()) ++agreed;
    fmt::print("seed {} ({}): {}\n", drill.seed, pair_of(drill), doubt.empty() ? "ok" : doubt);
    std::fflush(stdout);
  });
  fmt::print("The checker agrees with {} of {} drills {}.\n", agreed.load(), drills.size(), how);
  return agreed == drills.size();
}

int sweep(const std::vector<std::string>& arguments) {
  const bool by_pair = !arguments.empty() && arguments[0] == "pairs";
  std::vector<Drill> drills;
  if (by_pair) {
    drills = one_of_each_pair(arguments.size() > 1 ? arguments[1] : "");
  } else {
    const std::uint64_t last = arguments.empty() ? 200 : std::stoull(arguments.at(1));
    for (std::uint64_t seed = arguments.empty() ? 1 : std::stoull(arguments[0]); seed <= last;
         ++seed) {
      drills.push_back(drill::generate(seed));
    }
  }
  print_variety(drills);
  bool agreed = confirm(drills, "as they are set", [](const Drill& drill) {
    return drill.bug ? doubt_about_planted(drill) : doubt_about_mended(drill);
  });
  if (!by_pair) {
    std::erase_if(drills, [](const Drill& drill) { return !drill.bug; });
    agreed &= confirm(drills, "once mended", doubt_about_mended);
  }
  return agreed ? 0 : 1;
}

}  // namespace
}  // namespace poolbook::test

int main(int argc, char** argv) { return poolbook::test::sweep({argv + 1, argv + argc}); }
