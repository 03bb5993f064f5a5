// The search finds exactly the schedules that can be counted by hand.
#include "sim/search.hpp"

#include <gmock/gmock.h>

#include <set>
#include <string>

#include "sim/engine.hpp"
#include "sim/races.hpp"

namespace poolbook::test {
namespace {

using testing::UnorderedElementsAre;

struct Explored {
  int schedules = 0;
  std::set<std::string> results;
};

// `program` writes its result into the string that it is given.
Explored explore(int bound, bool reduced, const std::function<void(std::string&)>& program) {
  Explored explored;
  sim::Search search(bound, 2, reduced);
  do {
    std::string result;
    const auto stopped = sim::run({.chooser = &search}, [&] { program(result); });
    if (search.abandoned()) continue;
    explored.results.insert(stopped.value_or(result));
    ++explored.schedules;
  } while (search.next());
  return explored;
}

// Each thread takes `turns`, and may be preempted between two. If `shared`, it writes its letter.
Explored letters(int threads, int turns, int bound, bool reduced = false, bool shared = true) {
  sim::Shared page;
  return explore(bound, reduced, [&](std::string& order) {
    page = {};
    for (int index = 0; index < threads; ++index) {
      sim::spawn([&, letter = static_cast<char>('A' + index)] {
        for (int turn = 0; turn < turns; ++turn) {
          if (turn > 0) sim::point("write");
          sim::set_since(sim::Since::more);
          if (!shared) continue;
          page.write();
          order += letter;
        }
      });
    }
    sim::join_others();
  });
}

TEST(Search, OneThreadHasOneSchedule) { EXPECT_EQ(letters(1, 5, 3).schedules, 1); }

TEST(Search, WithoutPreemptionThreadsRunInEveryOrder) {
  EXPECT_THAT(letters(2, 2, 0).results, UnorderedElementsAre("AABB", "BBAA"));
  EXPECT_EQ(letters(3, 2, 0).schedules, 6);
  EXPECT_EQ(letters(4, 1, 0).schedules, 24);
}

TEST(Search, EachPreemptionAddsItsSchedules) {
  EXPECT_THAT(letters(2, 2, 1).results, UnorderedElementsAre("AABB", "BBAA", "ABBA", "BAAB"));
  EXPECT_EQ(letters(2, 2, 1).schedules, 4);
  EXPECT_EQ(letters(2, 2, 2).schedules, 6);
}

TEST(Search, WithNoBoundItFindsEveryInterleavingOnce) {
  const Explored two = letters(2, 3, sim::Search::kUnbounded);
  EXPECT_EQ(two.schedules, 20);  // 6! / (3! 3!)
  EXPECT_EQ(two.results.size(), 20U);
  EXPECT_EQ(letters(3, 2, sim::Search::kUnbounded).schedules, 90);  // 6! / (2! 2! 2!)
}

TEST(Search, TheReductionKeepsEveryOrderThatCanBeSeen) {
  for (const int bound : {0, 1, 2, sim::Search::kUnbounded}) {
    EXPECT_EQ(letters(3, 3, bound, true).results, letters(3, 3, bound).results) << bound;
  }
}

TEST(Search, TheReductionDropsOrdersThatCannot) {
  EXPECT_EQ(letters(3, 3, sim::Search::kUnbounded, false, false).schedules, 1680);
  EXPECT_LT(letters(3, 3, sim::Search::kUnbounded, true, false).schedules, 30);
}

TEST(Search, APickIsFree) {
  const Explored explored = explore(0, true, [](std::string& digits) {
    const auto describe = [](std::size_t) {
      return sim::Option{protocol::Move::pick, sim::kNobody};
    };
    for (const std::size_t options : {2U, 3U})
      digits += std::to_string(sim::pick(options, describe));
  });
  EXPECT_THAT(explored.results, UnorderedElementsAre("00", "01", "02", "10", "11", "12"));
}

TEST(Engine, EachThreadKeepsItsOwnException) {
  const Explored explored = explore(2, false, [](std::string& wrong) {
    for (const int value : {1, 2}) {
      sim::spawn([value, &wrong] {
        try {
          try {
            throw int{value};
          } catch (...) {
            sim::set_since(sim::Since::more);
            sim::point("rethrow");
            throw;
          }
        } catch (int caught) {
          if (caught != value) wrong = "mixed up";
        }
      });
    }
  });
  EXPECT_GT(explored.schedules, 2);
  EXPECT_THAT(explored.results, UnorderedElementsAre(""));
}

}  // namespace
}  // namespace poolbook::test
