/// @file
/// A loan allocates nothing and takes no lock, and a pool that runs out of memory stays whole. This
/// program replaces `operator new`, and the linker sends each unlock here.
#include <pthread.h>

#include <cstddef>
#include <cstdlib>
#include <new>

#include "rig.hpp"

namespace {

thread_local std::size_t allocations = 0;
thread_local std::size_t unlocks = 0;

/// Counts down with each allocation of a thread that is `exposed`. The one that finds zero fails.
std::atomic<long> allocations_left = -1;
thread_local bool exposed = false;

void* allocate(std::size_t bytes, std::size_t alignment) {
  ++allocations;
  if (exposed && allocations_left-- == 0) throw std::bad_alloc();
  void* memory = std::aligned_alloc(alignment, (bytes / alignment + 1) * alignment);
  return memory ? memory : throw std::bad_alloc();
}

}  // namespace

// Not inlined, or GCC sees `free` meet a pointer from `new`, and warns.
[[gnu::noinline]] void* operator new(std::size_t bytes) {
  return allocate(bytes, alignof(std::max_align_t));
}
[[gnu::noinline]] void* operator new(std::size_t bytes, std::align_val_t alignment) {
  return allocate(bytes, static_cast<std::size_t>(alignment));
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::align_val_t) noexcept {
  std::free(memory);
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
extern "C" int __real_pthread_mutex_unlock(pthread_mutex_t* mutex);
extern "C" int __wrap_pthread_mutex_unlock(pthread_mutex_t* mutex) {
  ++unlocks;
  return __real_pthread_mutex_unlock(mutex);
}
// NOLINTEND(bugprone-reserved-identifier)

namespace poolbook::tuned_test {
namespace {

/// How often `action` allocates on the calling thread.
std::size_t allocations_in(const auto& action) {
  const std::size_t before = allocations;
  action();
  return allocations - before;
}

const Options all_on{.reserve = 1,
                     .min_idle = 1,
                     .max_making = 1,
                     .max_lifetime = 1h,
                     .idle_timeout = 10min,
                     .validate_after_idle = 1s,
                     .validate_on_return = true,
                     .sweep_interval = 1s,
                     .leak_threshold = 1min};

TEST(Locks, NoneWhileAThreadHoldsUpToFourAndNobodyWaits) {
  for (const Options& options : {Options{}, {.waiter_policy = WaiterPolicy::barging}, all_on}) {
    Rig rig(5, options, false);
    for (int warming = 0; warming < 2; ++warming) rig.fill(4);
    EXPECT_GT(unlocks, 0U);  // so the count works
    std::jthread([&] {
      for (std::size_t round = 0; round < 100; ++round) rig.fill(1 + round % 4);
      EXPECT_EQ(unlocks, 0U);
    }).join();
  }
}

TEST(Allocations, NoneForANewThread) {
  Rig rig(8);
  rig.fill(1);
  for (int thread = 0; thread < 100; ++thread) {
    std::jthread([&] { EXPECT_EQ(allocations_in([&] { rig.borrow_once(); }), 0U); }).join();
  }
}

TEST(Allocations, NoneOnceThePoolIsWarm) {
  for (const Options& options : {Options{}, {.idle_order = IdleOrder::fifo}, all_on}) {
    Rig rig(3, options);
    const auto two_loans = [&] {
      const ThingLease first = rig.pool.acquire(patience);
      const ThingLease second = rig.pool.try_acquire();
    };
    EXPECT_GT(allocations_in(two_loans), 0U);  // making does allocate, so the count works
    for (int round = 0; round < 1000; ++round) ASSERT_EQ(allocations_in(two_loans), 0U);
  }
}

TEST(Allocations, NoneToWaitOrToServeAWaiter) {
  for (const WaiterPolicy policy : {WaiterPolicy::fifo, WaiterPolicy::barging}) {
    Rig rig(1, {.waiter_policy = policy});
    ThingLease held = rig.pool.acquire(0ms);
    auto waiter = std::async(std::launch::async, [&] {
      return allocations_in([&] { rig.pool.acquire(patience).release(); });
    });
    while (rig.pool.stats().waiting == 0) std::this_thread::yield();
    EXPECT_EQ(allocations_in([&] { held.release(); }), 0U);
    EXPECT_EQ(waiter.get(), 0U);
  }
}

/// Runs one call on the pool with failure allowed. It may throw bad_alloc, unless it is noexcept.
void expose(const auto& call) {
  exposed = true;
  try {
    call();
  } catch (const std::bad_alloc&) {
  } catch (const TimeoutError&) {
  }
  exposed = false;
}

/// Makes, waits, hands over vacant slots, times out, and does every kind of upkeep.
void live_a_full_life(WaiterPolicy policy) {
  constexpr std::size_t cap = 10;
  std::atomic<TimePoint> time{};
  std::optional<Pool<int>> pool;
  std::vector<std::future<Lease<int>>> waiters(cap);
  // With one turn to make, the others queue behind the first. Each is then given a brand-new slot
  // by the thread before it.
  const auto make = [&] {
    while (time.load() == TimePoint()) std::this_thread::yield();
    return std::make_unique<int>();
  };
  const Lifecycle<int> hooks{.make = make, .validate = [](int& dead) { return dead == 0; }};
  Options options = all_on;
  options.waiter_policy = policy;
  options.background_upkeep = false;
  options.on_leak = [](const Leak&) {};
  options.clock = [&] { return time.load(); };
  while (!pool) expose([&] { pool.emplace(hooks, cap, options); });

  std::atomic<std::size_t> done = 0;
  for (auto& waiter : waiters) {
    waiter = std::async(std::launch::async, [&] {
      Lease<int> lease;
      expose([&] { lease = pool->acquire(patience, Priority::high); });
      ++done;
      return lease;
    });
  }
  while (pool->stats().waiting + done < cap - 1) std::this_thread::yield();
  time = TimePoint(1s);
  std::vector<Lease<int>> held;
  held.reserve(cap);
  for (auto& waiter : waiters) held.push_back(waiter.get());
  expose([&] { (void)pool->acquire(0ms); });
  expose([&] { (void)pool->stats(); });
  time = TimePoint(2min);
  expose([&] { pool->maintain(); });
  if (held[0]) *held[0] = 1;
  expose([&] { held.clear(); });
  time = TimePoint(2h);
  expose([&] { pool->maintain(); });

  const Stats stats = pool->stats();
  EXPECT_EQ(stats.borrowed + stats.waiting + stats.making, 0U);
  EXPECT_EQ(stats.timeouts, 1U);
  EXPECT_GE(stats.leaks, cap - 1);
  EXPECT_EQ(stats.creations - stats.destructions, stats.idle);
  while (Lease<int> lease = pool->try_acquire(Priority::high)) held.push_back(std::move(lease));
  EXPECT_EQ(held.size(), cap);
  expose([&] { pool.reset(); });
  expose([&] { held.clear(); });
}

TEST(Allocations, EachMayFailAndThePoolStaysWhole) {
  for (const WaiterPolicy policy : {WaiterPolicy::fifo, WaiterPolicy::barging}) {
    long failing = 0;
    do {
      SCOPED_TRACE(failing);
      allocations_left = failing++;
      live_a_full_life(policy);
    } while (allocations_left < 0);
    EXPECT_GT(failing, 20);
  }
}

}  // namespace
}  // namespace poolbook::tuned_test
