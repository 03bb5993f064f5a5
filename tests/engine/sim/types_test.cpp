// Each simulated type allows what the standard allows, and nothing else.
#include "engine/sim/explore.hpp"
// After it, so that it gets the new names:
#include "sim/standard/future.hpp"

namespace poolbook::test {
namespace {

template <class... Results>
void expect_only(const std::function<std::string()>& program, Results... results) {
  EXPECT_THAT(results_of(program), UnorderedElementsAre(results...));
}

// Two threads each write a bracket pair under their guard.
template <class Mutex, template <class> class First, template <class> class Second>
std::string brackets() {
  Mutex lock;
  std::string text;
  const auto write = [&] {
    text += '(';
    sim::point("close the bracket");
    text += ')';
  };
  together(
      [&] {
        const First<Mutex> guard(lock);
        write();
      },
      [&] {
        const Second<Mutex> guard(lock);
        write();
      });
  return text;
}

TEST(Mutex, Excludes) {
  expect_only(brackets<std::mutex, std::lock_guard, std::unique_lock>, "()()");
  expect_only(brackets<std::recursive_mutex, std::lock_guard, std::lock_guard>, "()()");
  expect_only(brackets<std::timed_mutex, std::lock_guard, std::lock_guard>, "()()");
}

TEST(Mutex, ReadersShareButNotWithAWriter) {
  expect_only(brackets<std::shared_mutex, std::shared_lock, std::shared_lock>, "()()", "(())");
  expect_only(brackets<std::shared_mutex, std::shared_lock, std::unique_lock>, "()()");
}

template <class Mutex>
std::string lock_twice() {
  Mutex lock;
  const std::lock_guard outer(lock);
  const std::lock_guard inner(lock);
  return "done";
}

TEST(Mutex, OnlyARecursiveOneMayBeLockedTwice) {
  expect_only(lock_twice<std::recursive_mutex>, "done");
  EXPECT_THAT(results_of(lock_twice<std::mutex>),
              UnorderedElementsAre(testing::AnyOf("deadlock", "misuse")));
}

TEST(Mutex, OnlyItsOwnerMayUnlockIt) {
  expect_only(
      [] {
        std::mutex lock;
        lock.lock();
        together([&] { lock.unlock(); });
        return "done";
      },
      "misuse");
}

TEST(Mutex, OppositeOrdersCanDeadlockButNotUnderScopedLock) {
  const auto crossed = [](auto take) {
    return [take] {
      std::mutex left;
      std::mutex right;
      together([&] { take(left, right); }, [&] { take(right, left); });
      return "done";
    };
  };
  expect_only(crossed([](auto& first, auto& second) {
                const std::lock_guard one(first);
                const std::lock_guard two(second);
              }),
              "done", "deadlock");
  expect_only(crossed([](auto& first, auto& second) { const std::scoped_lock two(first, second); }),
              "done");
}

TEST(Mutex, ATimedLockGivesUpAtItsDeadline) {
  expect_only(
      [] {
        std::timed_mutex lock;
        const std::lock_guard held(lock);
        bool got = true;
        together([&] { got = lock.try_lock() || lock.try_lock_for(30ms); });
        return got ? "locked" : milliseconds();
      },
      "30");
}

TEST(ConditionVariable, ANotifyBeforeTheWaitIsLost) {
  expect_only(
      [] {
        std::mutex lock;
        std::condition_variable signal;
        together(
            [&] {
              std::unique_lock guard(lock);
              signal.wait(guard);  // NOLINT(bugprone-spuriously-wake-up-functions)
            },
            [&] { signal.notify_one(); });
        return "woken";
      },
      "woken", "deadlock");
}

// Two threads wait for a second. Returns those who were woken before that.
std::string woken_by(void (std::condition_variable::*notify)()) {
  std::mutex lock;
  std::condition_variable signal;
  std::string woken;
  const auto wait = [&](char name) {
    std::unique_lock guard(lock);
    // NOLINTNEXTLINE(bugprone-spuriously-wake-up-functions)
    if (signal.wait_for(guard, 1s) == std::cv_status::no_timeout) woken += name;
  };
  together([&] { wait('A'); }, [&] { wait('B'); },
           [&] {
             std::this_thread::sleep_for(1ms);
             if (notify != nullptr) (signal.*notify)();
           });
  return woken;
}

TEST(ConditionVariable, NotifyOneWakesEitherAndNotifyAllBoth) {
  expect_only([] { return woken_by(&std::condition_variable::notify_one); }, "A", "B");
  expect_only([] { return woken_by(&std::condition_variable::notify_all); }, "AB", "BA");
}

TEST(ConditionVariable, WakesSpuriouslyOnlyWhenAllowed) {
  const auto program = [] { return woken_by(nullptr); };
  expect_only(program, "");
  EXPECT_THAT(explore(1, true, program).results, UnorderedElementsAre("", "A", "B"));
}

TEST(ConditionVariable, APredicateOutlastsSpuriousWakeups) {
  const Explored explored = explore(2, true, [] {
    std::mutex lock;
    std::condition_variable_any signal;
    const std::lock_guard guard(lock);
    return signal.wait_for(lock, 40ms, [] { return false; }) ? "ready" : milliseconds();
  });
  EXPECT_THAT(explored.results, UnorderedElementsAre("40"));
}

TEST(Semaphore, CountsItsPermits) {
  expect_only(
      [] {
        std::counting_semaphore<> permits(1);
        std::string got;
        const auto take = [&] {
          if (permits.try_acquire_for(20ms)) got += milliseconds() + ' ';
        };
        together(take, take, take, [&] {
          std::this_thread::sleep_for(5ms);
          permits.release();
        });
        return got + milliseconds();
      },
      "0 5 20");
}

TEST(Atomic, ReadModifyWriteIsOneStep) {
  expect_only(
      [] {
        std::atomic<int> count = 0;
        together([&] { count.fetch_add(1); }, [&] { ++count; }, [&] { count += 1; });
        return std::to_string(count);
      },
      "3");
}

TEST(Atomic, OnlyAWeakExchangeFailsSpuriously) {
  const Explored explored = explore(1, true, [] {
    std::atomic<int> value = 0;
    int zero = 0;
    int one = 1;
    if (!value.compare_exchange_strong(zero, 1)) return "strong failed";
    return value.compare_exchange_weak(one, 2) ? "done" : "weak failed";
  });
  EXPECT_THAT(explored.results, UnorderedElementsAre("done", "weak failed"));
}

TEST(Atomic, AWaitNeedsItsNotify) {
  const auto program = [](bool notifies) {
    std::atomic<bool> flag = false;
    together([&] { flag.wait(false); },
             [&] {
               flag = true;
               if (notifies) flag.notify_one();
             });
    return "done";
  };
  expect_only([&] { return program(true); }, "done");
  expect_only([&] { return program(false); }, "done", "deadlock");
}

TEST(Atomic, ASpinLetsTheOtherThreadRun) {
  const auto program = [](bool value) {
    std::atomic<bool> flag = false;
    together(
        [&] {
          while (!flag.load()) continue;
        },
        [&] { flag = value; });
    return "done";
  };
  EXPECT_THAT(explore(0, false, [&] { return program(true); }).results,
              UnorderedElementsAre("done"));
  EXPECT_THAT(explore(0, false, [&] { return program(false); }).results,
              UnorderedElementsAre("spinning"));
}

TEST(Future, CarriesAValueOrABrokenPromise) {
  const auto program = [](bool keeps) {
    auto sender = std::make_unique<std::promise<std::string>>();
    std::future<std::string> answer = sender->get_future();
    std::string got;
    together(
        [&] {
          try {
            got = answer.get();
          } catch (const std::future_error&) {
            got = "broken";
          }
        },
        [&] {
          if (keeps) sender->set_value("kept");
          sender = nullptr;
        });
    return got;
  };
  expect_only([&] { return program(true); }, "kept");
  expect_only([&] { return program(false); }, "broken");
}

TEST(Clocks, ADayPassesAtOnceOnBoth) {
  expect_only(
      [] {
        const auto steady = std::chrono::steady_clock::now();
        const auto system = std::chrono::system_clock::now();
        std::this_thread::sleep_until(system + 24h);
        return std::to_string((std::chrono::steady_clock::now() - steady) / 1h) + ' ' +
               std::to_string((std::chrono::system_clock::now() - system) / 1h);
      },
      "24 24");
}

TEST(Thread, IdsDifferAndStartingOneIsRefused) {
  expect_only(
      [] {
        std::set<std::thread::id> ids{std::thread::id()};
        const auto add = [&] { ids.insert(std::this_thread::get_id()); };
        together(add, add);
        add();
        return std::to_string(ids.size());
      },
      "4");
  expect_only(
      [] {
        const std::thread own([] {});
        return "started";
      },
      "unsupported");
}

}  // namespace
}  // namespace poolbook::test
