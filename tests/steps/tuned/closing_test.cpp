/// @file
/// How loans and pools end.
#include <optional>
#include <type_traits>
#include <utility>

#include "rig.hpp"

namespace poolbook::tuned_test {
namespace {

static_assert(!std::is_copy_constructible_v<ThingLease> && !std::is_copy_assignable_v<ThingLease>);
static_assert(std::is_nothrow_move_constructible_v<ThingLease>);

TEST(Lease, DiscardDestroysWithoutAResetAndFreesTheSlot) {
  Rig rig(1);
  rig.backend.before = [](Hook hook) { EXPECT_NE(hook, Hook::reset); };
  ThingLease lease = rig.pool.acquire(0ms);
  lease.discard();
  lease.discard();
  lease.release();
  EXPECT_FALSE(lease);
  EXPECT_THAT(rig.backend.destroyed(), ElementsAre(1));
  rig.backend.before = [](Hook) {};
  EXPECT_EQ(rig.borrow_once(), 2);
}

TEST(Lease, AssignmentGivesEachLoanBackToItsOwnPool) {
  Rig one(1);
  Rig other(1);
  ThingLease lease = one.pool.acquire(0ms);
  lease = other.pool.acquire(0ms);
  EXPECT_EQ(one.pool.stats().idle, 1U);
  EXPECT_EQ(other.pool.stats().idle, 0U);
  lease = {};
  EXPECT_EQ(other.pool.stats().idle, 1U);
}

TEST(Lease, MayOutliveItsPool) {
  Backend backend;
  const auto captured = std::make_shared<int>();
  std::optional<ThingPool> pool;
  pool.emplace(backend.hooks(), 3, Options{.clock = [captured] { return TimePoint(); }});
  ThingLease first = pool->acquire(0ms);
  ThingLease second = pool->acquire(0ms);
  pool->acquire(0ms).release();
  pool.reset();
  EXPECT_THAT(backend.destroyed(), ElementsAre(3));
  EXPECT_EQ(first->id, 1);
  first.release();
  EXPECT_EQ(captured.use_count(), 2);
  second.discard();
  EXPECT_THAT(backend.destroyed(), ElementsAre(3, 1, 2));
  EXPECT_EQ(captured.use_count(), 1);  // the last loan took the pool's state with it
}

TEST(Close, DestroysTheIdleAndTurnsCallersAway) {
  Rig rig(2, {.min_idle = 2});
  rig.pool.maintain();
  rig.pool.close();
  rig.pool.close();
  rig.maintain_after(1h);
  EXPECT_THROW(rig.borrow_once(), ClosedError);
  EXPECT_THROW((void)rig.pool.try_acquire(), ClosedError);
  EXPECT_THAT(rig.backend.destroyed(), ElementsAre(1, 2));
  EXPECT_EQ(rig.backend.made, 2);
}

TEST(Close, WakesEveryWaiter) {
  for (const WaiterPolicy policy : {WaiterPolicy::fifo, WaiterPolicy::barging}) {
    Rig rig(1, {.waiter_policy = policy});
    const ThingLease held = rig.pool.acquire(0ms);
    auto normal = rig.start_waiter();
    auto urgent = rig.start_waiter(Priority::high);
    rig.pool.close();
    for (auto* waiter : {&normal, &urgent}) {
      // A waiter that slept on would get the same error, but only at its deadline.
      EXPECT_EQ(waiter->wait_for(patience / 2), std::future_status::ready);
      EXPECT_THROW(waiter->get(), ClosedError);
    }
    EXPECT_EQ(rig.pool.stats().waiting, 0U);
  }
}

TEST(Close, MissesNoObjectThatIsInsideAHook) {
  for (const Hook hook : {Hook::make, Hook::validate, Hook::reset}) {
    Rig rig(1, {.min_idle = 1, .sweep_interval = 1s});
    {
      const Stall stall(rig.backend, hook, [&] {
        rig.pool.maintain();
        rig.maintain_after(1s);
        if (hook == Hook::reset) rig.borrow_once();
      });
      rig.pool.close();
      EXPECT_THAT(rig.backend.destroyed(), IsEmpty());
    }
    EXPECT_THAT(rig.backend.destroyed(), ElementsAre(1));
  }
}

}  // namespace
}  // namespace poolbook::tuned_test
