/// @file
/// Scenarios taken from bug reports against other pools.
#include "rig.hpp"

namespace poolbook::tuned_test {
namespace {

// https://github.com/netty/netty/pull/6907
TEST(RealBugs, AnObjectReturnedAfterCloseIsDestroyedOnce) {
  Backend backend;
  {
    ThingPool pool(backend.hooks(), 1);
    ThingLease lease = pool.acquire(0ms);
    pool.close();
    EXPECT_THAT(backend.destroyed(), IsEmpty());
    lease.release();
    EXPECT_THAT(backend.destroyed(), ElementsAre(1));
  }
  EXPECT_THAT(backend.destroyed(), ElementsAre(1));
}

// https://github.com/transact-rs/sqlx/issues/453
TEST(RealBugs, ABusyLoopDoesNotStarveAWaiter) {
  Rig rig(1, {.waiter_policy = WaiterPolicy::fifo});
  ThingLease busy = rig.pool.acquire(0ms);
  auto waiter = rig.start_waiter();
  busy.release();
  EXPECT_THROW(rig.borrow_once(), TimeoutError);
  EXPECT_EQ(waiter.get()->id, 1);
}

// https://github.com/djc/bb8/issues/123
TEST(RealBugs, AQuietPoolDoesNotChurnAtItsMinimum) {
  Rig rig(2, {.min_idle = 1, .idle_timeout = 1s});
  for (int round = 0; round < 10; ++round) rig.maintain_after(1min);
  EXPECT_EQ(rig.backend.made, 1);
  EXPECT_THAT(rig.backend.destroyed(), IsEmpty());
}

// https://github.com/psycopg/psycopg/issues/709
TEST(RealBugs, ACheckThatAlwaysFailsDoesNotLoop) {
  Rig rig(3);
  rig.fill(3);
  rig.backend.fail(Hook::validate);
  EXPECT_EQ(rig.pool.acquire(patience)->id, 4);
  EXPECT_EQ(rig.backend.pings, 3);
}

}  // namespace
}  // namespace poolbook::tuned_test
