/// @file
/// Which idle object is lent next.
#include <vector>

#include "rig.hpp"

namespace poolbook::tuned_test {
namespace {

std::vector<int> four_loans_of_three_things(IdleOrder order) {
  Rig rig(3, {.idle_order = order});
  rig.fill(3);
  return {rig.borrow_once(), rig.borrow_once(), rig.borrow_once(), rig.borrow_once()};
}

TEST(IdleOrder, LifoKeepsToTheWarmest) {
  EXPECT_THAT(four_loans_of_three_things(IdleOrder::lifo), ElementsAre(3, 3, 3, 3));
}

TEST(IdleOrder, FifoRotates) {
  EXPECT_THAT(four_loans_of_three_things(IdleOrder::fifo), ElementsAre(1, 2, 3, 1));
}

TEST(IdleOrder, OnlyLifoShrinksUnderLightTraffic) {
  const auto idle_after_a_minute = [](IdleOrder order) {
    Rig rig(4, {.idle_order = order, .idle_timeout = 10s});
    rig.fill(4);
    for (int second = 0; second < 60; ++second) {
      rig.borrow_once();
      rig.maintain_after(1s);
    }
    return rig.pool.stats().idle;
  };
  EXPECT_EQ(idle_after_a_minute(IdleOrder::lifo), 1U);
  EXPECT_EQ(idle_after_a_minute(IdleOrder::fifo), 4U);
}

}  // namespace
}  // namespace poolbook::tuned_test
