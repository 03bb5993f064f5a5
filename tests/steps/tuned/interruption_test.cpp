/// @file
/// Calls that are cut short: by a stop token, by pthread_cancel(), by fork(), or by the pool's end.
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <future>
#include <optional>
#include <stop_token>
#include <thread>

#include "rig.hpp"

namespace poolbook::tuned_test {
namespace {

void await_waiters(const ThingPool& pool, std::size_t count) {
  while (pool.stats().waiting != count) std::this_thread::yield();
}

TEST(StopToken, EndsOneWaitAndLeavesTheOthers) {
  Rig rig(1);
  ThingLease held = rig.pool.acquire(0ms);
  std::jthread stopped([&](const std::stop_token& stop) {
    EXPECT_THROW((void)rig.pool.acquire(stop), StoppedError);
  });
  await_waiters(rig.pool, 1);
  auto other = rig.start_waiter();
  stopped = {};
  EXPECT_EQ(rig.pool.stats().waiting, 1U);
  EXPECT_EQ(rig.pool.stats().timeouts, 0U);
  held.release();
  EXPECT_TRUE(other.get());
}

TEST(StopToken, LeavesAcquireItsAddress) {
  ThingLease (ThingPool::* const acquire)(std::chrono::milliseconds, Priority,
                                          std::source_location) = &ThingPool::acquire;
  Rig rig(1);
  EXPECT_TRUE((rig.pool.*acquire)(0ms, Priority::normal, {}));
}

TEST(StopToken, EndsOnlyAWaitAndKeepsTheTimeout) {
  Rig rig(1);
  std::stop_source source;
  ThingLease held = rig.pool.acquire(0ms, {});  // `{}` still means a priority
  EXPECT_THROW((void)rig.pool.acquire(1ms, source.get_token()), TimeoutError);
  source.request_stop();
  EXPECT_THROW((void)rig.pool.acquire(patience, source.get_token()), StoppedError);
  held.release();
  EXPECT_TRUE(rig.pool.acquire(source.get_token()));
}

// The request lands before, during or after the hand-off, with an object or with a vacant slot.
TEST(Cancellation, AWaiterLeavesTheQueueAndPassesItsTurnOn) {
  for (const WaiterPolicy policy : {WaiterPolicy::fifo, WaiterPolicy::barging}) {
    Rig rig(1, {.waiter_policy = policy});
    for (int round = 0; round < 90; ++round) {
      ThingLease held = rig.pool.acquire(0ms);
      std::jthread cancelled([&] { (void)rig.pool.acquire(patience); });
      await_waiters(rig.pool, 1);
      auto next = rig.start_waiter();
      pthread_cancel(cancelled.native_handle());
      if (round % 3 == 0) await_waiters(rig.pool, 1);
      round % 3 == 1 ? held.discard() : held.release();
      cancelled.join();
      EXPECT_TRUE(next.get());
      const Stats stats = rig.pool.stats();
      ASSERT_EQ(stats.waiting + stats.borrowed + stats.making, 0U);
    }
  }
}

TEST(Cancellation, InsideAHookLosesNoSlot) {
  for (const Hook hook : {Hook::make, Hook::looks_alive, Hook::validate, Hook::destroy}) {
    Rig rig(1);
    if (hook != Hook::make) rig.pool.acquire(0ms)->alive = false;
    rig.backend.before = [hook](Hook called) {
      if (called == hook) pthread_cancel(pthread_self());
      pthread_testcancel();
    };
    std::jthread([&] {
      (void)rig.pool.acquire(0ms);
      ADD_FAILURE() << "the thread was not cancelled";
    }).join();
    rig.backend.before = [](Hook) {};
    EXPECT_TRUE(rig.pool.try_acquire());
  }
}

TEST(OnLeak, MayDestroyThePool) {
  for (const bool threaded : {false, true}) {
    Backend backend;
    std::optional<ThingPool> pool;
    std::promise<void> lent;
    std::promise<void> gone;
    std::atomic<int> reports = 0;
    // It dies with the pool's options, so after the round and after the last loan.
    std::shared_ptr<void> witness(nullptr, [&](void*) { gone.set_value(); });
    pool.emplace(backend.hooks(), 2,
                 Options{.leak_threshold = 1ns,
                         .on_leak =
                             [&, ready = lent.get_future().share(),
                              witness = std::move(witness)](const Leak&) {
                               ready.wait();
                               pool.reset();
                               ++reports;
                             },
                         .background_upkeep = threaded,
                         .upkeep_interval = 1ms});
    {
      const ThingLease first = pool->acquire(0ms);
      const ThingLease second = pool->acquire(0ms);
      lent.set_value();
      for (const auto end = TimePoint::clock::now() + patience;
           reports == 0 && TimePoint::clock::now() < end;) {
        threaded ? std::this_thread::yield() : void(pool->maintain());
      }
      if (reports == 0) pool.reset();  // the test has failed, and must still end
    }
    gone.get_future().wait();
    EXPECT_EQ(reports, 1);
    EXPECT_THAT(backend.destroyed(), ElementsAre(2, 1));
  }
}

// The fork comes while a caller waits, and while two threads keep taking the lock.
TEST(Fork, AChildMayUseThePoolAndEnd) {
  std::optional<Pool<int>> pool;
  pool.emplace(Lifecycle<int>{.make = [] { return std::make_unique<int>(); }}, 1,
               Options{.max_lifetime = 1h, .upkeep_interval = 10us});
  Lease<int> held = pool->acquire(patience);
  auto waiter = std::async(std::launch::async, [&] { return pool->acquire(patience); });
  while (pool->stats().waiting == 0) std::this_thread::yield();
  const std::jthread busy([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) (void)pool->try_acquire();
  });
  for (int child = 0; child < 20; ++child) {
    const pid_t id = fork();
    if (id == 0) {
      alarm(120);  // a hang fails the test
      held.release();
      const bool served = static_cast<bool>(pool->try_acquire());
      pool->maintain();
      pool.reset();
      std::_Exit(served ? 0 : 1);
    }
    int status = -1;
    waitpid(id, &status, 0);
    EXPECT_EQ(status, 0);
  }
  held.release();
  EXPECT_TRUE(waiter.get());
}

}  // namespace
}  // namespace poolbook::tuned_test
