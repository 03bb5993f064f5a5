/// @file
/// When rounds of upkeep run, and on which thread.
#include <future>
#include <thread>

#include "rig.hpp"

namespace poolbook::tuned_test {
namespace {

TEST(Upkeep, AThreadRunsRoundAfterRound) {
  Backend backend;
  std::promise<std::thread::id> replaced;
  backend.before = [&](Hook hook) {
    if (hook == Hook::make && backend.made == 1) replaced.set_value(std::this_thread::get_id());
  };
  ThingPool pool(backend.hooks(), 1, {.min_idle = 1, .max_lifetime = 1ms, .upkeep_interval = 1ms});
  auto maker = replaced.get_future();
  ASSERT_EQ(maker.wait_for(patience), std::future_status::ready);
  EXPECT_NE(maker.get(), std::this_thread::get_id());
}

/// Every round reads the clock, and a pool's destructor waits for its thread's first round.
bool starts_a_thread(Options options) {
  std::atomic<bool> read_elsewhere = false;
  options.upkeep_interval = 24h;  // the destructor must cut this pause short
  options.clock = [&, here = std::this_thread::get_id()] {
    if (std::this_thread::get_id() != here) read_elsewhere = true;
    return TimePoint();
  };
  Backend backend;
  ThingPool(backend.hooks(), 2, options).close();
  return read_elsewhere;
}

TEST(Upkeep, TheThreadStartsOnlyIfAPolicyNeedsIt) {
  EXPECT_TRUE(starts_a_thread({.min_idle = 1}));
  EXPECT_TRUE(starts_a_thread({.max_lifetime = 1min}));
  EXPECT_TRUE(starts_a_thread({.idle_timeout = 1min}));
  EXPECT_TRUE(starts_a_thread({.sweep_interval = 1min}));
  EXPECT_TRUE(starts_a_thread({.leak_threshold = 1min}));

  EXPECT_FALSE(starts_a_thread({}));
  EXPECT_FALSE(starts_a_thread({.reserve = 1, .max_making = 1, .validate_after_idle = 1s}));
  EXPECT_FALSE(starts_a_thread({.min_idle = 1, .background_upkeep = false}));
}

TEST(Upkeep, ARoundSaysWhenTheNextIsDue) {
  Rig rig(1, {.sweep_interval = 25s, .upkeep_interval = 10s});
  EXPECT_EQ(rig.pool.maintain(), 10s);
  EXPECT_EQ(rig.maintain_after(20s), 5s);
  EXPECT_EQ(rig.maintain_after(5s), 10s);
}

TEST(Upkeep, RoundsDoNotOverlap) {
  Rig rig(2, {.min_idle = 2});
  const Stall stall(rig.backend, Hook::make, [&] { rig.pool.maintain(); });
  rig.pool.maintain();
  EXPECT_EQ(rig.backend.made, 0);
}

}  // namespace
}  // namespace poolbook::tuned_test
