/// @file
/// Who waits, who is served first, and who is turned away.
#include <cstdint>
#include <future>
#include <vector>

#include "rig.hpp"

namespace poolbook::tuned_test {
namespace {

/// Whether a holder that gives back and asks again at once ever gets ahead of a waiter.
bool overtakes_within(int rounds, WaiterPolicy policy) {
  Rig rig(1, {.waiter_policy = policy});
  for (int round = 0; round < rounds; ++round) {
    ThingLease held = rig.pool.acquire(0ms);
    auto waiter = rig.start_waiter();
    held.release();
    const bool overtook = static_cast<bool>(rig.pool.try_acquire());
    EXPECT_TRUE(waiter.get());
    if (overtook) return true;
  }
  return false;
}

TEST(Waiters, OnlyBargingLetsANewcomerOvertake) {
  // Barging allows it but cannot force it, so it gets many tries. It usually needs one.
  EXPECT_TRUE(overtakes_within(10'000, WaiterPolicy::barging));
  EXPECT_FALSE(overtakes_within(50, WaiterPolicy::fifo));
}

TEST(Waiters, AreServedByPriorityThenByArrival) {
  for (const WaiterPolicy policy : {WaiterPolicy::fifo, WaiterPolicy::barging}) {
    Rig rig(1, {.waiter_policy = policy});
    ThingLease lease = rig.pool.acquire(0ms);
    auto first = rig.start_waiter();
    auto second = rig.start_waiter();
    auto urgent = rig.start_waiter(Priority::high);
    auto third = rig.start_waiter();
    for (auto* next : {&urgent, &first, &second, &third}) {
      lease.release();
      lease = next->get();  // had another been served, it would keep the only object
      EXPECT_EQ(lease->id, 1);
    }
  }
}

TEST(Waiters, OneThatTimesOutLeavesTheQueue) {
  Rig rig(1);
  ThingLease held = rig.pool.acquire(0ms);
  const auto began = std::chrono::steady_clock::now();
  EXPECT_THAT([&] { return rig.pool.acquire(5ms); },
              ThrowsMessage<TimeoutError>(AllOf(HasSubstr("5 ms"), HasSubstr("1 of 1 slots"))));
  EXPECT_GE(std::chrono::steady_clock::now() - began, 5ms);
  held.release();
  EXPECT_EQ(rig.pool.stats().waiting, 0U);
  EXPECT_EQ(rig.pool.stats().idle, 1U);
}

TEST(Waiters, ExtremeTimeoutsDoNotOverflow) {
  using namespace std::chrono;
  const auto check = []<class Unit>(Unit) {
    Rig rig(1);
    ThingLease held = rig.pool.acquire(0ms);
    EXPECT_THROW((void)rig.pool.acquire(Unit::min()), TimeoutError);
    auto waiter = rig.start_waiter(Priority::normal, Unit::max());
    held.release();
    EXPECT_TRUE(waiter.get());
  };
  check(nanoseconds());
  check(milliseconds());
  check(seconds());
  check(years());
  check(duration<double>());
  check(duration<std::uint64_t>());
}

TEST(Waiters, EachHearsOfAFailedMake) {
  for (const WaiterPolicy policy : {WaiterPolicy::fifo, WaiterPolicy::barging}) {
    Rig rig(1, {.waiter_policy = policy});
    rig.fill(1);
    rig.backend.fail(Hook::make);
    ThingLease held = rig.pool.acquire(0ms);
    auto first = rig.start_waiter();
    auto second = rig.start_waiter();
    held.discard();
    for (auto* waiter : {&first, &second}) {
      EXPECT_THAT([&] { return waiter->get(); },
                  ThrowsMessage<std::runtime_error>("the backend is down"));
    }
  }
}

TEST(TryAcquire, ComesBackEmptyInsteadOfWaiting) {
  Rig rig(1);
  const ThingLease held = rig.pool.try_acquire();
  EXPECT_TRUE(held);
  EXPECT_FALSE(rig.pool.try_acquire());
  EXPECT_EQ(rig.pool.stats().timeouts, 0U);
}

TEST(Reserve, IsLeftForHighPriority) {
  const auto left_after_normal_callers = [](std::size_t reserve) {
    Rig rig(5, {.reserve = reserve});
    rig.fill(3);
    std::vector<ThingLease> held;
    while (ThingLease lease = rig.pool.try_acquire()) held.push_back(std::move(lease));
    const std::size_t normal = held.size();
    while (ThingLease lease = rig.pool.try_acquire(Priority::high))
      held.push_back(std::move(lease));
    EXPECT_EQ(held.size(), 5U);
    return held.size() - normal;
  };
  EXPECT_EQ(left_after_normal_callers(2), 2U);
  EXPECT_EQ(left_after_normal_callers(0), 0U);
}

TEST(Reserve, IsNotHandedToANormalWaiter) {
  Rig rig(2, {.reserve = 1});
  ThingLease normal = rig.pool.acquire(0ms);
  ThingLease urgent = rig.pool.acquire(0ms, Priority::high);
  auto waiter = rig.start_waiter();
  urgent.release();
  EXPECT_FALSE(rig.pool.try_acquire());
  EXPECT_EQ(rig.pool.stats().waiting, 1U);
  normal.release();
  EXPECT_TRUE(waiter.get());
}

}  // namespace
}  // namespace poolbook::tuned_test
