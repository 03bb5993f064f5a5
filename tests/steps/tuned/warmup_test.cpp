/// @file
/// Minimum idle, its ramp and jitter, and the limit on making.
#include <cstdint>
#include <optional>
#include <set>

#include "rig.hpp"

namespace poolbook::tuned_test {
namespace {

TEST(Warmup, UpkeepMakesTheMinimum) {
  const auto idle_after_a_round = [](std::size_t min_idle) {
    Rig rig(5, {.min_idle = min_idle});
    rig.pool.maintain();
    return rig.pool.stats().idle;
  };
  EXPECT_EQ(idle_after_a_round(3), 3U);
  EXPECT_EQ(idle_after_a_round(0), 0U);
}

TEST(Warmup, RefillStopsAtTheCap) {
  Rig rig(4, {.min_idle = 3});
  const auto held = rig.hold(2);
  rig.pool.maintain();
  EXPECT_EQ(rig.pool.stats().idle, 2U);
  EXPECT_EQ(rig.backend.made, 4);
}

TEST(Warmup, ARampMakesOneObjectAtATime) {
  Rig rig(3, {.min_idle = 3, .warmup_ramp = 100ms});
  EXPECT_EQ(rig.pool.maintain(), 100ms);
  EXPECT_EQ(rig.maintain_after(99ms), 1ms);
  EXPECT_EQ(rig.backend.made, 1);
  rig.maintain_after(1ms);
  EXPECT_EQ(rig.backend.made, 2);
  rig.maintain_after(1h);  // a late round does not catch up in a burst
  EXPECT_EQ(rig.backend.made, 3);
}

TEST(Warmup, JitterSpreadsTheStartOfReplicas) {
  const auto starts_of_twenty = [](Duration jitter) {
    std::set<Duration> starts;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      Rig rig(1, {.min_idle = 1, .warmup_jitter = jitter, .seed = seed});
      Duration start{};
      for (Duration pause = rig.pool.maintain(); rig.backend.made == 0;) {
        start += pause;
        pause = rig.maintain_after(pause);
      }
      starts.insert(start);
    }
    return starts;
  };
  const std::set<Duration> starts = starts_of_twenty(10s);
  EXPECT_EQ(starts.size(), 20U);
  EXPECT_GT(*starts.rbegin() - *starts.begin(), 5s);
  EXPECT_LE(*starts.rbegin(), 10s);
  EXPECT_THAT(starts_of_twenty(0s), ElementsAre(0s));
}

TEST(Warmup, AFailureHalfwayKeepsWhatWasMadeAndPauses) {
  Rig rig(4, {.min_idle = 4, .upkeep_interval = 5s});
  rig.backend.before = [&](Hook) {
    if (rig.backend.made == 2) throw std::runtime_error("too many connections");
  };
  EXPECT_EQ(rig.pool.maintain(), 5s);
  rig.maintain_after(4s);
  EXPECT_EQ(rig.pool.stats().idle, 2U);
  EXPECT_EQ(rig.pool.stats().creation_failures, 1U);

  rig.backend.before = [](Hook) {};
  rig.maintain_after(1s);
  EXPECT_EQ(rig.pool.stats().idle, 4U);
}

TEST(MaxMaking, HoldsBackCallersAndUpkeep) {
  const auto made_beside_a_slow_make = [](std::size_t max_making) {
    Rig rig(4, {.min_idle = 1, .max_making = max_making});
    const Stall stall(rig.backend, Hook::make, [&] { rig.borrow_once(); });
    const ThingLease lease = rig.pool.try_acquire();
    rig.pool.maintain();
    return rig.backend.made.load();
  };
  EXPECT_EQ(made_beside_a_slow_make(1), 0);
  EXPECT_EQ(made_beside_a_slow_make(0), 2);
}

TEST(MaxMaking, AWaiterGetsItsTurnWhenTheMakeEnds) {
  Rig rig(2, {.max_making = 1});
  ThingLease first;
  std::optional<Stall> stall(std::in_place, rig.backend, Hook::make,
                             [&] { first = rig.pool.acquire(0ms); });
  auto second = rig.start_waiter();
  EXPECT_EQ(rig.pool.stats().making, 1U);
  EXPECT_EQ(rig.pool.stats().waiting, 1U);
  stall.reset();
  EXPECT_EQ(second.get()->id, 2);
}

}  // namespace
}  // namespace poolbook::tuned_test
