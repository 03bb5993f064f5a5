/// @file
/// Each way to find a dead object, and what each one misses.
#include "rig.hpp"

namespace poolbook::tuned_test {
namespace {

enum class Death {
  silent,   ///< Only `validate` can tell.
  visible,  ///< Only `looks_alive` can tell.
};

/// Whether an object that died while idle, `idle` ago, is lent.
bool lends_the_dead(Options options, Death death, Duration idle = {}) {
  Rig rig(1, std::move(options));
  Thing& thing = *rig.pool.acquire(0ms);
  (death == Death::silent ? thing.alive : thing.open) = false;
  rig.maintain_after(idle);
  return rig.borrow_once() == 1;
}

TEST(Validation, ActiveFindsEveryDeath) {
  EXPECT_FALSE(lends_the_dead({}, Death::silent));
  EXPECT_FALSE(lends_the_dead({}, Death::visible));
}

TEST(Validation, PassiveFindsOnlyAVisibleDeath) {
  EXPECT_TRUE(lends_the_dead({.validate_on_borrow = Validation::passive}, Death::silent));
  EXPECT_FALSE(lends_the_dead({.validate_on_borrow = Validation::passive}, Death::visible));
}

TEST(Validation, NoneFindsNothing) {
  EXPECT_TRUE(lends_the_dead({.validate_on_borrow = Validation::none}, Death::silent));
  EXPECT_TRUE(lends_the_dead({.validate_on_borrow = Validation::none}, Death::visible));
}

TEST(Validation, AfterIdleTrustsAnObjectThatWasJustUsed) {
  const Options options{.validate_after_idle = 30s};
  EXPECT_TRUE(lends_the_dead(options, Death::silent, 29s));
  EXPECT_FALSE(lends_the_dead(options, Death::silent, 30s));
  EXPECT_FALSE(lends_the_dead(options, Death::visible, 29s));
}

TEST(Validation, AfterIdleCountsFromTheLastReturn) {
  Rig rig(1, {.validate_after_idle = 30s});
  for (int loan = 0; loan < 5; ++loan) {
    rig.borrow_once();
    rig.advance(20s);
  }
  EXPECT_EQ(rig.backend.pings, 0);
}

TEST(Validation, ASweepFindsTheDeadOnceItIsDue) {
  const Options options{.validate_on_borrow = Validation::none, .sweep_interval = 30s};
  EXPECT_TRUE(lends_the_dead(options, Death::silent, 29s));
  EXPECT_FALSE(lends_the_dead(options, Death::silent, 30s));
  EXPECT_TRUE(lends_the_dead({.validate_on_borrow = Validation::none}, Death::silent, 30s));
}

TEST(Validation, ASweepIsNotAUse) {
  Rig rig(3, {.idle_timeout = 60s, .sweep_interval = 40s});
  std::vector<ThingLease> leases = rig.hold(3);
  for (const std::size_t index : {2U, 0U, 1U}) leases[index].release();
  rig.maintain_after(40s);
  EXPECT_EQ(rig.backend.pings, 3);
  EXPECT_EQ(rig.borrow_once(), 2);  // still the warmest
  rig.maintain_after(20s);
  EXPECT_THAT(rig.backend.destroyed(), ElementsAre(1, 3));
}

TEST(Validation, OnReturnFindsOnlyADeathOnLoan) {
  const auto idle_after_dying_on_loan = [](bool on_return) {
    Rig rig(1, {.validate_on_return = on_return});
    rig.pool.acquire(0ms)->alive = false;
    return rig.pool.stats().idle;
  };
  EXPECT_EQ(idle_after_dying_on_loan(true), 0U);
  EXPECT_EQ(idle_after_dying_on_loan(false), 1U);
  EXPECT_TRUE(lends_the_dead({.validate_on_borrow = Validation::none, .validate_on_return = true},
                             Death::silent));
}

TEST(Validation, GoesOnToAHealthyIdleObjectBeforeItMakesOne) {
  Rig rig(3);
  std::vector<ThingLease> leases = rig.hold(3);
  leases[1]->alive = leases[2]->alive = false;
  for (ThingLease& lease : leases) lease.release();
  EXPECT_EQ(rig.borrow_once(), 1);
  EXPECT_EQ(rig.pool.stats().validation_failures, 2U);
}

}  // namespace
}  // namespace poolbook::tuned_test
