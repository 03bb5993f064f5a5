/// @file
/// Real threads share loans under a sanitizer, while every hook fails at random. A race or a bad
/// access makes the sanitizer fail the program. `POOLBOOK_SOAK_LOANS` sets the loans in each test.
#include <gtest/gtest.h>

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <poolbook/pool.hpp>
#include <random>
#include <string>
#include <thread>
#include <vector>

namespace poolbook::tuned_test {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t cap = 16;

/// Its atomics are relaxed: any others would order the threads, and hide the pool's races.
class Counter {
 public:
  std::uint64_t add(int amount = 1) { return value_.fetch_add(amount, relaxed) + amount; }
  std::uint64_t get() const { return value_.load(relaxed); }

 private:
  static constexpr auto relaxed = std::memory_order_relaxed;
  std::atomic<std::uint64_t> value_ = 0;
};

struct Census {
  Counter made;
  Counter alive;
  Counter destroy_calls;
  Counter loans;
};

/// The fields are plain, so the sanitizer reports any two users that the pool fails to order.
struct Socket {
  explicit Socket(Census& counted_in) : census(counted_in) {
    census.made.add();
    EXPECT_LE(census.alive.add(), cap);
  }
  ~Socket() {
    EXPECT_TRUE(destroyed);
    census.alive.add(-1);
  }

  Census& census;
  bool held = false;
  bool dirty = false;
  bool destroyed = false;
};

struct HookFailed {};

thread_local std::minstd_rand dice;

bool one_in(unsigned times) { return dice() % times == 0; }

void fail_one_in(unsigned times) {
  if (one_in(times)) throw HookFailed();
}

Lifecycle<Socket> flaky_hooks(Census& census) {
  const auto enter = [](const Socket& socket) { EXPECT_FALSE(socket.held || socket.destroyed); };
  const auto make = [&census] {
    fail_one_in(10);
    return one_in(10) ? nullptr : std::make_unique<Socket>(census);
  };
  const auto check = [enter](Socket& socket) {
    enter(socket);
    fail_one_in(1000);
    return !one_in(1000);
  };
  const auto reset = [enter](Socket& socket) {
    enter(socket);
    fail_one_in(500);
    socket.dirty = false;
  };
  const auto destroy = [enter](Socket& socket) {
    enter(socket);
    socket.destroyed = true;
    socket.census.destroy_calls.add();
    fail_one_in(10);
  };
  return {make, check, reset, destroy, check};
}

/// Asks in one of the ways that a caller can. The lease is empty if that failed.
Lease<Socket> ask(Pool<Socket>& pool) {
  const Priority priority = one_in(10) ? Priority::high : Priority::normal;
  try {
    if (one_in(10)) return pool.try_acquire(priority);
    return pool.acquire(one_in(100) ? 1ms : 60'000ms, priority);
  } catch (const HookFailed&) {
    return {};
  } catch (const std::runtime_error&) {  // a timeout, or null from make
    return {};
  }
}

void borrow_many(Pool<Socket>& pool, Census& census, unsigned seed, std::uint64_t loans) {
  dice.seed(seed);
  for (std::uint64_t loan = 0; loan < loans; ++loan) {
    Lease<Socket> lease;
    while (!lease) lease = ask(pool);
    census.loans.add();
    EXPECT_FALSE(lease->held || lease->dirty || lease->destroyed);
    lease->held = lease->dirty = true;
    if (one_in(100)) std::this_thread::yield();
    if (one_in(1000)) {
      EXPECT_LE(pool.stats().borrowed, cap);
    }
    lease->held = false;
    if (one_in(1000)) lease.discard();
  }
}

/// Takes the whole cap at once. With a slot lost, it times out.
std::vector<Lease<Socket>> take_every_slot(Pool<Socket>& pool) {
  std::vector<Lease<Socket>> leases;
  while (leases.size() < cap) {
    try {
      leases.push_back(pool.acquire(1min, Priority::high));
    } catch (const TimeoutError&) {
      throw;
    } catch (...) {  // make failed
    }
  }
  return leases;
}

Options every_policy(WaiterPolicy policy, IdleOrder order) {
  return {.idle_order = order,
          .waiter_policy = policy,
          .reserve = 2,
          .min_idle = 4,
          .warmup_ramp = 100us,
          .warmup_jitter = 1ms,
          .max_making = 3,
          .max_lifetime = 50ms,
          .idle_timeout = 2ms,
          .validate_after_idle = 20us,
          .validate_on_return = true,
          .sweep_interval = 1ms,
          .leak_threshold = 1ms,
          .on_leak = [](const Leak&) { fail_one_in(2); },
          .upkeep_interval = 1ms,
          .seed = 1};
}

void soak(unsigned threads, const Options& options) {
  const char* const wanted = std::getenv("POOLBOOK_SOAK_LOANS");
  const std::uint64_t loans_each = (wanted ? std::stoull(wanted) : 200'000) / threads;
  Census census;
  std::vector<Lease<Socket>> late;
  {
    Lifecycle<Socket> hooks = flaky_hooks(census);
    if (!options.validate_on_return) hooks.looks_alive = nullptr;  // for the shortest path
    Pool<Socket> pool(hooks, cap, options);
    std::vector<std::thread> borrowers;
    borrowers.reserve(threads);
    for (unsigned seed = 1; seed <= threads; ++seed) {
      borrowers.emplace_back([&, seed] { borrow_many(pool, census, seed, loans_each); });
    }
    for (std::thread& borrower : borrowers) borrower.join();

    late = take_every_slot(pool);
    const Stats stats = pool.stats();
    EXPECT_EQ(stats.borrowed, cap);
    EXPECT_EQ(stats.idle + stats.waiting + stats.making, 0U);
    EXPECT_EQ(stats.creations, census.made.get());
    EXPECT_EQ(stats.creations - stats.destructions, cap);
    for (const std::uint64_t failures : {stats.creation_failures, stats.validation_failures,
                                         stats.reset_failures, stats.destroy_failures}) {
      EXPECT_GT(failures, 0U);
    }
  }
  late.clear();  // these outlived the pool
  EXPECT_EQ(census.loans.get(), loans_each * threads);
  EXPECT_EQ(census.alive.get(), 0U);
  EXPECT_EQ(census.destroy_calls.get(), census.made.get());
}

// With 64 threads there is nearly always a queue. With 10 the lanes are mostly open, and with 20
// they open and shut all the time.
TEST(Soak, HandOff) { soak(64, every_policy(WaiterPolicy::fifo, IdleOrder::lifo)); }

TEST(Soak, Barging) { soak(64, every_policy(WaiterPolicy::barging, IdleOrder::fifo)); }

TEST(Soak, LanesWithEveryPolicy) { soak(10, every_policy(WaiterPolicy::fifo, IdleOrder::lifo)); }

TEST(Soak, LanesAndHandOff) { soak(20, {}); }

TEST(Soak, LanesAndBarging) { soak(20, {.waiter_policy = WaiterPolicy::barging}); }

}  // namespace
}  // namespace poolbook::tuned_test
