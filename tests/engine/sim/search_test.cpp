// The search finds exactly the schedules that can be counted by hand.
#include "engine/sim/explore.hpp"

namespace poolbook::test {
namespace {

// Each thread writes its letter `turns` times, and may be preempted between two.
Explored letters(int threads, int turns, int bound) {
  return explore(bound, false, [=] {
    std::string order;
    for (int index = 0; index < threads; ++index) {
      sim::spawn([&order, turns, letter = static_cast<char>('A' + index)] {
        for (int turn = 0; turn < turns; ++turn) {
          if (turn > 0) sim::point("write");
          order += letter;
          sim::set_since(sim::Since::more);
        }
      });
    }
    sim::join_others();
    return order;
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

TEST(Search, ADeepBoundFindsEveryInterleavingOnce) {
  const Explored two = letters(2, 3, 6);
  EXPECT_EQ(two.schedules, 20);  // 6! / (3! 3!)
  EXPECT_EQ(two.results.size(), 20U);
  const Explored three = letters(3, 2, 6);
  EXPECT_EQ(three.schedules, 90);  // 6! / (2! 2! 2!)
  EXPECT_EQ(three.results.size(), 90U);
}

TEST(Search, APickIsFree) {
  const Explored explored = explore(0, false, [] {
    const auto describe = [](std::size_t) {
      return sim::Option{protocol::Move::pick, sim::kNobody};
    };
    const std::size_t tens = sim::pick(2, describe);
    return std::to_string(10 * tens + sim::pick(3, describe));
  });
  EXPECT_THAT(explored.results, UnorderedElementsAre("0", "1", "2", "10", "11", "12"));
}

TEST(Search, ALostUpdateNeedsOnePreemption) {
  const auto program = [] {
    std::atomic<int> count = 0;
    const auto add = [&] { count = count + 1; };
    together(add, add);
    return std::to_string(count);
  };
  EXPECT_THAT(explore(0, false, program).results, UnorderedElementsAre("2"));
  EXPECT_THAT(explore(1, false, program).results, UnorderedElementsAre("1", "2"));
}

TEST(Engine, EachThreadKeepsItsOwnException) {
  EXPECT_THAT(results_of([] {
                std::string wrong;
                const auto thrower = [&](int value) {
                  try {
                    try {
                      throw int{value};
                    } catch (...) {
                      sim::point("rethrow");
                      throw;
                    }
                  } catch (int caught) {
                    if (caught != value) wrong = "mixed up";
                  }
                };
                together([&] { thrower(1); }, [&] { thrower(2); });
                return wrong;
              }),
              UnorderedElementsAre(""));
}

}  // namespace
}  // namespace poolbook::test
