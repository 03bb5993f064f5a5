/// @file
/// Maximum lifetime, its jitter, and the idle timeout.
#include <algorithm>
#include <cstdint>
#include <vector>

#include "rig.hpp"

namespace poolbook::tuned_test {
namespace {

TEST(Lifetime, AnExpiredObjectIsNotLent) {
  const auto lent_at = [](Duration age, Duration max_lifetime) {
    Rig rig(1, {.max_lifetime = max_lifetime, .lifetime_jitter = 0});
    rig.fill(1);
    rig.advance(age);
    return rig.borrow_once();
  };
  EXPECT_EQ(lent_at(59s, 60s), 1);
  EXPECT_EQ(lent_at(60s, 60s), 2);
  EXPECT_EQ(lent_at(60s, 0s), 1);
}

TEST(Lifetime, AnObjectThatExpiresDuringItsCheckIsNotLent) {
  Rig rig(1, {.max_lifetime = 1min});
  rig.fill(1);
  rig.backend.before = [&](Hook hook) {
    if (hook == Hook::validate) rig.advance(1min);
  };
  EXPECT_EQ(rig.borrow_once(), 2);
}

TEST(Lifetime, ABorrowedObjectIsDestroyedOnlyOnItsReturn) {
  Rig rig(1, {.max_lifetime = 1min, .idle_timeout = 1s});
  ThingLease lease = rig.pool.acquire(0ms);
  rig.maintain_after(1h);
  EXPECT_THAT(rig.backend.destroyed(), IsEmpty());
  lease.release();
  EXPECT_THAT(rig.backend.destroyed(), ElementsAre(1));
  EXPECT_EQ(rig.pool.stats().expirations, 1U);
}

TEST(Lifetime, UpkeepReplacesExpiredObjectsInOneRound) {
  Rig rig(2, {.min_idle = 2, .max_lifetime = 1min});
  rig.pool.maintain();
  rig.maintain_after(1min);
  EXPECT_THAT(rig.backend.destroyed(), ElementsAre(1, 2));
  EXPECT_EQ(rig.pool.stats().idle, 2U);
}

/// The second in which each of 50 objects, made together to live for 100 s, is destroyed.
std::vector<int> seconds_of_expiry(double jitter, std::uint64_t seed) {
  Rig rig(50, {.max_lifetime = 100s, .lifetime_jitter = jitter, .seed = seed});
  rig.fill(50);
  std::vector<int> seconds;
  for (int second = 1; second <= 100; ++second) {
    rig.maintain_after(1s);
    seconds.resize(rig.backend.destroyed().size(), second);
  }
  return seconds;
}

TEST(Lifetime, JitterSpreadsExpiryAndOnlyShortens) {
  const std::vector<int> spread = seconds_of_expiry(0.2, 1);
  ASSERT_EQ(spread.size(), 50U);
  EXPECT_GE(spread.front(), 80);
  EXPECT_GE(spread.back() - spread.front(), 15);
  EXPECT_EQ(std::ranges::count(seconds_of_expiry(0, 1), 100), 50);
}

TEST(Lifetime, TheSeedDecidesTheJitter) {
  EXPECT_EQ(seconds_of_expiry(0.2, 7), seconds_of_expiry(0.2, 7));
  EXPECT_NE(seconds_of_expiry(0.2, 7), seconds_of_expiry(0.2, 8));
}

TEST(IdleTimeout, ShrinksThePoolToItsMinimum) {
  const auto evicted_after = [](Duration time, Options options) {
    Rig rig(5, std::move(options));
    rig.fill(5);
    rig.maintain_after(time);
    EXPECT_EQ(rig.backend.made, 5);
    return rig.pool.stats().idle_evictions;
  };
  EXPECT_EQ(evicted_after(59s, {.idle_timeout = 60s}), 0U);
  EXPECT_EQ(evicted_after(60s, {.idle_timeout = 60s}), 5U);
  EXPECT_EQ(evicted_after(60s, {.min_idle = 2, .idle_timeout = 60s}), 3U);
  EXPECT_EQ(evicted_after(60s, {}), 0U);
}

TEST(IdleTimeout, CountsFromTheLastReturn) {
  Rig rig(2, {.idle_timeout = 60s});
  rig.fill(2);
  rig.advance(30s);
  rig.borrow_once();
  rig.maintain_after(30s);
  EXPECT_THAT(rig.backend.destroyed(), ElementsAre(1));
}

}  // namespace
}  // namespace poolbook::tuned_test
