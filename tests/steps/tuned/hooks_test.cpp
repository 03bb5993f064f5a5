/// @file
/// The hooks: each runs, none runs under the lock, and any may throw.
#include <memory>
#include <set>

#include "rig.hpp"

namespace poolbook::tuned_test {
namespace {

TEST(Hooks, ResetWipesABorrowersState) {
  const auto reaches_next_borrower = [](bool with_reset) {
    Backend backend;
    Lifecycle<Thing> hooks = backend.hooks();
    if (!with_reset) hooks.reset = nullptr;
    ThingPool pool(hooks, 1);
    pool.acquire(0ms)->dirty = true;
    return pool.acquire(0ms)->dirty;
  };
  EXPECT_FALSE(reaches_next_borrower(true));
  EXPECT_TRUE(reaches_next_borrower(false));
}

TEST(Hooks, EachMayCallBackIntoThePool) {
  Rig rig(1, {.min_idle = 1, .validate_on_return = true, .sweep_interval = 1s});
  std::set<Hook> called;
  rig.backend.before = [&](Hook hook) {
    // Under the lock, this would never return. And the hook's own slot is still taken.
    EXPECT_FALSE(rig.pool.try_acquire());
    called.insert(hook);
  };
  rig.pool.maintain();
  rig.maintain_after(1s);
  rig.borrow_once();
  rig.pool.acquire(0ms).discard();
  EXPECT_THAT(called, ElementsAre(Hook::make, Hook::looks_alive, Hook::validate, Hook::reset,
                                  Hook::destroy));
}

TEST(Hooks, AStalledHookHoldsUpNobodyElse) {
  for (const Hook hook : {Hook::make, Hook::validate, Hook::reset, Hook::destroy}) {
    Rig rig(2);
    const Stall stall(rig.backend, hook, [&] {
      rig.borrow_once();
      rig.pool.acquire(0ms).discard();
    });
    EXPECT_TRUE(rig.pool.try_acquire());
  }
}

TEST(Hooks, AFailedMakeReachesTheCallerAndCostsNoSlot) {
  Rig rig(1);
  rig.backend.fail(Hook::make);
  EXPECT_THAT([&] { rig.borrow_once(); }, ThrowsMessage<std::runtime_error>("the backend is down"));
  rig.backend.before = [](Hook) {};
  EXPECT_EQ(rig.borrow_once(), 1);
  EXPECT_EQ(rig.pool.stats().creation_failures, 1U);
}

TEST(Hooks, NullIsNeverLent) {
  ThingPool pool({.make = [] { return std::unique_ptr<Thing>(); }}, 1);
  EXPECT_THAT([&] { return pool.acquire(0ms); },
              ThrowsMessage<std::runtime_error>("make returned no object"));
  EXPECT_EQ(pool.stats().borrowed, 0U);
}

TEST(Hooks, AThrowOfAnyTypeFromACheckOrFromResetDestroysTheObject) {
  for (const Hook failing : {Hook::looks_alive, Hook::validate, Hook::reset}) {
    Rig rig(1);
    rig.backend.before = [&](Hook hook) {
      if (hook == failing) throw hook;
    };
    rig.borrow_once();
    const ThingLease lease = rig.pool.acquire(0ms);
    EXPECT_EQ(lease->id, 2);
    EXPECT_THAT(rig.backend.destroyed(), ElementsAre(1));
    EXPECT_EQ(rig.pool.stats().reset_failures, failing == Hook::reset ? 1U : 0U);
  }
}

TEST(Hooks, AThrowFromDestroyStillFreesTheObjectAndItsSlot) {
  const auto share = std::make_shared<int>();
  Pool<std::shared_ptr<int>> pool(
      {.make = [&] { return std::make_unique<std::shared_ptr<int>>(share); },
       .destroy = [](std::shared_ptr<int>&) { throw std::runtime_error("stuck"); }},
      1);
  pool.acquire(0ms).discard();
  EXPECT_EQ(share.use_count(), 1);
  EXPECT_EQ(pool.stats().destroy_failures, 1U);
  EXPECT_TRUE(pool.try_acquire());
}

}  // namespace
}  // namespace poolbook::tuned_test
