/// @file
/// What the fast path must not change. That it takes no lock is in costs.cpp.
#include <barrier>
#include <cstddef>
#include <future>
#include <thread>
#include <vector>

#include "rig.hpp"

namespace poolbook::tuned_test {
namespace {

TEST(Lanes, WhatAnEndedThreadParkedIsThereForAnother) {
  Rig rig(8);
  for (int thread = 0; thread < 40; ++thread) {
    std::jthread([&] {
      for (int loan = 0; loan < 3; ++loan) EXPECT_EQ(rig.borrow_once(), 1);
    }).join();
  }
}

TEST(Lanes, WhatAnotherThreadParkedIsCountedEvictedAndClosed) {
  const auto destroyed_by = [](const auto& action) {
    Rig rig(4, {.idle_timeout = 1s});
    std::jthread([&] { rig.fill(4); }).join();
    action(rig);
    return rig.backend.destroyed().size();
  };
  EXPECT_EQ(destroyed_by([](Rig& rig) { EXPECT_EQ(rig.pool.stats().idle, 4U); }), 0U);
  EXPECT_EQ(destroyed_by([](Rig& rig) { rig.maintain_after(1s); }), 4U);
  EXPECT_EQ(destroyed_by([](Rig& rig) { rig.pool.close(); }), 4U);
}

TEST(Lanes, OneThreadSeesExactLifoInEachOfTwoPools) {
  Rig large(20);
  Rig small(2);
  large.fill(20);
  small.fill(2);
  std::vector<ThingLease> held;
  for (int id = 20; id > 0; --id) {
    held.push_back(large.pool.acquire(0ms));
    EXPECT_EQ(held.back()->id, id);
    EXPECT_EQ(small.borrow_once(), 2);
  }
}

// If each kept to the object that it used last, all four would stay warm.
TEST(Lanes, ThreadsThatTakeTurnsLetThePoolShrink) {
  constexpr int threads = 4;
  Rig rig(threads, {.idle_timeout = 10s});
  std::barrier together(threads);
  const auto work = [&](int self) {
    for (int rush = 0; rush < 3; ++rush) {
      const ThingLease lease = rig.pool.acquire(patience);
      together.arrive_and_wait();
    }
    for (int second = 0; second < 20; ++second) {
      together.arrive_and_wait();
      if (second % threads != self) continue;
      rig.borrow_once();
      rig.maintain_after(1s);
    }
  };
  std::vector<std::jthread> workers(threads);
  for (int self = 0; self < threads; ++self) workers[self] = std::jthread(work, self);
  workers.clear();
  EXPECT_EQ(rig.backend.made, threads);
  EXPECT_EQ(rig.pool.stats().idle, 1U);
}

TEST(Lanes, AParkedObjectIsNoLeak) {
  Rig rig(1, {.leak_threshold = 1s, .on_leak = [](const Leak&) { ADD_FAILURE(); }});
  for (int loan = 0; loan < 3; ++loan) rig.borrow_once();
  rig.maintain_after(1h);
  EXPECT_EQ(rig.pool.stats().leaks, 0U);
}

// On the real clock a loan goes by the kernel's last tick, which is behind.
TEST(LoanClock, ALifetimeEndsOnTimeBetweenTwoTicks) {
  Backend backend;
  ThingPool pool(backend.hooks(), 1, {.max_lifetime = 100us, .background_upkeep = false});
  for (int id = 1; id <= 20; ++id) {
    EXPECT_EQ(pool.acquire(0ms)->id, id);
    for (const TimePoint end = TimePoint::clock::now() + 100us; TimePoint::clock::now() < end;) {
    }
  }
}

}  // namespace
}  // namespace poolbook::tuned_test
