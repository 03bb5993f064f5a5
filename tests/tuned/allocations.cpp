/// @file
/// A loan allocates nothing. This program replaces `operator new` to count.
#include <cstddef>
#include <cstdlib>
#include <new>

#include "rig.hpp"

namespace {

thread_local std::size_t allocations = 0;

}  // namespace

// Not inlined, or GCC sees `free` meet a pointer from `new`, and warns.
[[gnu::noinline]] void* operator new(std::size_t bytes) {
  ++allocations;
  void* memory = std::malloc(bytes == 0 ? 1 : bytes);
  return memory ? memory : throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace poolbook::tuned_test {
namespace {

/// How often `action` allocates on the calling thread.
std::size_t allocations_in(const auto& action) {
  const std::size_t before = allocations;
  action();
  return allocations - before;
}

TEST(Allocations, NoneOnceThePoolIsWarm) {
  const Options all_on{.idle_order = IdleOrder::fifo,
                       .reserve = 1,
                       .min_idle = 1,
                       .max_making = 1,
                       .max_lifetime = 1h,
                       .idle_timeout = 10min,
                       .validate_after_idle = 1s,
                       .validate_on_return = true,
                       .sweep_interval = 1s,
                       .leak_threshold = 1min};
  for (const Options& options : {Options{}, {.waiter_policy = WaiterPolicy::barging}, all_on}) {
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

}  // namespace
}  // namespace poolbook::tuned_test
