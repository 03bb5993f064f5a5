/// @file
/// The gauges, wait percentiles and ages. Each counter is tested with the policy that it counts.
#include "rig.hpp"

namespace poolbook::tuned_test {
namespace {

TEST(Metrics, CountWhoIsWhere) {
  Rig rig(3, {.reserve = 1});
  auto held = rig.hold(2);
  rig.pool.acquire(0ms, Priority::high).release();
  EXPECT_THROW(rig.borrow_once(), TimeoutError);
  auto waiter = rig.start_waiter();
  const Stats stats = rig.pool.stats();
  held.clear();
  EXPECT_TRUE(waiter.get());
  EXPECT_EQ(stats.idle, 1U);
  EXPECT_EQ(stats.borrowed, 2U);
  EXPECT_EQ(stats.waiting, 1U);
  EXPECT_EQ(stats.creations, 3U);
  EXPECT_EQ(stats.timeouts, 1U);
}

TEST(Metrics, TwoSlowWaitsInAHundredShowInP99ButNotInP50) {
  Rig rig(1);
  for (int loan = 0; loan < 96; ++loan) rig.borrow_once();
  EXPECT_EQ(rig.pool.stats().wait_p99, 0s);
  for (const Duration wait : {80ms, 5000ms}) {
    ThingLease held = rig.pool.acquire(0ms);
    auto waiter = rig.start_waiter();
    rig.advance(wait);
    held.release();
    waiter.get();
  }
  const Stats stats = rig.pool.stats();
  EXPECT_EQ(stats.wait_p50, 0s);
  EXPECT_GE(stats.wait_p99, 80ms);
  EXPECT_LE(stats.wait_p99, 90ms);
}

TEST(Metrics, APercentileIsRoundedUpByAtMostAnEighth) {
  for (Duration time(1); time < Duration::max() / 3; time += time / 3 + Duration(1)) {
    detail::Histogram histogram;
    histogram.record(time);
    EXPECT_GE(histogram.percentile(50), time);
    EXPECT_LE(histogram.percentile(50), time + time / 8);
  }
}

TEST(Metrics, AgesCoverTheObjectsThatAreAlive) {
  Rig rig(4);
  EXPECT_EQ(rig.pool.stats().age_max, 0s);
  std::vector<ThingLease> held;
  for (const Duration gap : {100s, 20s, 3s, 1s}) {
    held.push_back(rig.pool.acquire(0ms));
    rig.advance(gap);
  }
  held[0].discard();
  held[1].release();
  const Stats stats = rig.pool.stats();
  EXPECT_EQ(stats.age_min, 1s);
  EXPECT_EQ(stats.age_p50, 4s);
  EXPECT_EQ(stats.age_max, 24s);
}

TEST(Metrics, ALoanReadsTheClockOnlyIfAPolicyNeedsIt) {
  const auto reads_per_loan = [](Options options) {
    int reads = 0;
    options.background_upkeep = false;
    options.clock = [&] { return TimePoint(Duration(++reads)); };
    Backend backend;
    ThingPool pool(backend.hooks(), 1, options);
    pool.acquire(patience).release();
    const int before = reads;
    pool.acquire(patience).release();
    return reads - before;
  };
  EXPECT_EQ(reads_per_loan({}), 0);
  EXPECT_EQ(reads_per_loan({.idle_timeout = 1min}), 1);
  const Options all_on{
      .max_lifetime = 1h, .idle_timeout = 1min, .validate_after_idle = 1s, .leak_threshold = 1min};
  EXPECT_EQ(reads_per_loan(all_on), 2);
}

}  // namespace
}  // namespace poolbook::tuned_test
