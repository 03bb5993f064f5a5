// The references on real threads, as a second opinion beside the simulator's.
#include <gtest/gtest.h>

#include <atomic>
#include <chrono>
#include <memory>
#include <random>
#include <stdexcept>
#include <thread>
#include <vector>

#include "1_reuse/pool.hpp"
#include "2_bound/pool.hpp"
#include "3_track/pool.hpp"
#include "4_lease/pool.hpp"

namespace poolbook::test {
namespace {

using std::chrono::milliseconds;

constexpr int kThreads = 8;
constexpr int kLoans = 2'000;
constexpr int kCap = 3;

struct Census {
  std::atomic<int> made = 0;
  std::atomic<int> alive = 0;
  std::atomic<int> uses = 0;
};

// Its fields are not atomic, so ThreadSanitizer reports two holders at once.
struct Object {
  explicit Object(Census& of) : census(of) {
    ++census.made;
    EXPECT_LE(++census.alive, kCap);
  }
  ~Object() {
    --census.alive;
    census.uses += uses;
  }

  Census& census;
  int uses = 0;
  bool dirty = false;
  bool dead = false;
};

using LeasePool = step4::Pool<Object>;

class References : public testing::Test {
 protected:
  void TearDown() override { EXPECT_EQ(census.alive, 0); }

  static void on_threads(const auto& loan) {
    std::vector<std::jthread> threads;
    threads.reserve(kThreads);
    for (unsigned seed = 1; seed <= kThreads; ++seed) {
      threads.emplace_back([&loan, seed] {
        std::minstd_rand random(seed);
        for (int index = 0; index < kLoans; ++index) loan(random);
      });
    }
  }

  template <class Pool>
  void share(Pool&& pool) {
    on_threads([&](auto& /*random*/) {
      Object* object = pool.acquire();
      ++object->uses;
      pool.release(object);
    });
  }

  Census census;
  std::function<std::unique_ptr<Object>()> make = [this] {
    return std::make_unique<Object>(census);
  };
};

TEST_F(References, Step1ReusesOneObject) {
  step1::Pool<Object> pool(make);
  for (int loan = 0; loan < kLoans; ++loan) pool.release(pool.acquire());
  EXPECT_EQ(census.made, 1);
}

TEST_F(References, Steps2And3ShareTheCap) {
  share(step2::Pool<Object>(make, kCap));
  share(step3::Pool<Object>(make, kCap));
  EXPECT_EQ(census.uses, 2 * kThreads * kLoans);
  EXPECT_LE(census.made, 2 * kCap);
}

TEST_F(References, Step3IgnoresAWrongRelease) {
  step3::Pool<Object> pool(make, 2);
  Object* object = pool.acquire();
  Object stranger(census);
  for (Object* given : {object, object, &stranger, static_cast<Object*>(nullptr)}) {
    pool.release(given);
  }
  EXPECT_EQ(pool.acquire(), object);
  EXPECT_EQ(pool.acquire()->uses, 0);
  EXPECT_EQ(census.made, 3);
}

TEST_F(References, Step4SurvivesFailingHooksAndBorrowers) {
  std::atomic<int> calls = 0;
  const auto sometimes_throw = [&] {
    if (++calls % 7 == 0) throw std::runtime_error("a hook fails");
  };
  LeasePool pool({.make = [&] { return sometimes_throw(), make(); },
                  .validate = [&](Object& object) { return sometimes_throw(), !object.dead; },
                  .reset = [&](Object& object) { sometimes_throw(), object.dirty = false; }},
                 kCap);
  on_threads([&](auto& random) {
    try {
      const auto lease = pool.acquire(random() % 4 == 0 ? milliseconds(0) : milliseconds::max());
      EXPECT_FALSE(lease->dirty || lease->dead);
      lease->dirty = true;
      lease->dead = random() % 10 == 0;
      if (random() % 10 == 0) throw std::runtime_error("the borrower fails");
    } catch (const std::runtime_error&) {
    }
  });
  EXPECT_EQ(pool.stats().borrowed + pool.stats().waiting, 0U);
  EXPECT_EQ(pool.stats().idle, static_cast<std::size_t>(census.alive));
  EXPECT_GT(census.made, kCap);
}

TEST_F(References, BadArgumentsAreRefused) {
  EXPECT_THROW(step1::Pool<Object>(nullptr), std::invalid_argument);
  EXPECT_THROW(step2::Pool<Object>(nullptr, 1), std::invalid_argument);
  EXPECT_THROW(step2::Pool<Object>(make, 0), std::invalid_argument);
  EXPECT_THROW(step3::Pool<Object>(nullptr, 1), std::invalid_argument);
  EXPECT_THROW(step3::Pool<Object>(make, 0), std::invalid_argument);
  EXPECT_THROW(LeasePool({}, 1), std::invalid_argument);
  EXPECT_THROW(LeasePool({make, nullptr, nullptr}, 0), std::invalid_argument);
}

TEST_F(References, ANegativeTimeoutTriesOnce) {
  LeasePool pool({make, nullptr, nullptr}, 1);
  const auto only = pool.acquire(milliseconds::min());
  EXPECT_THROW(pool.acquire(milliseconds(-1)), std::runtime_error);
  EXPECT_THROW(pool.acquire(milliseconds::min()), std::runtime_error);
}

TEST_F(References, TheLongestTimeoutWaits) {
  LeasePool pool({make, nullptr, nullptr}, 1);
  auto only = pool.acquire(milliseconds(0));
  std::atomic<bool> done = false;
  const std::jthread waiter([&] {
    EXPECT_NO_THROW(pool.acquire(milliseconds::max()));
    done = true;
  });
  while (!done && pool.stats().waiting == 0) std::this_thread::yield();
  only.release();
}

}  // namespace
}  // namespace poolbook::test
