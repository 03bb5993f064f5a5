/// @file
/// A tuned pool whose backend and clock are in the test's hands.
#pragma once

#include <gmock/gmock.h>

#include <atomic>
#include <chrono>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <poolbook/pool.hpp>
#include <stdexcept>
#include <thread>
#include <utility>
#include <vector>

namespace poolbook::tuned_test {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::ThrowsMessage;

/// A timeout that no passing test reaches.
inline constexpr std::chrono::milliseconds patience = 2min;

struct Thing {
  int id = 0;         ///< 1 for the first one made, and so on.
  bool alive = true;  ///< What `validate` finds.
  bool open = true;   ///< What `looks_alive` finds.
  bool dirty = false;
};

using ThingPool = Pool<Thing>;
using ThingLease = Lease<Thing>;

enum class Hook { make, looks_alive, validate, reset, destroy };

/// Makes things, and remembers what the pool did to them.
class Backend {
 public:
  /// Runs first in every hook. Set it to make a hook throw, stall, or call back into the pool.
  std::function<void(Hook)> before = [](Hook) {};

  std::atomic<int> made = 0;
  std::atomic<int> pings = 0;  ///< Calls of `validate`.

  /// From now on this hook throws, and the others work.
  void fail(Hook failing) {
    before = [failing](Hook hook) {
      if (hook == failing) throw std::runtime_error("the backend is down");
    };
  }

  /// The id that each call of `destroy` was given.
  std::vector<int> destroyed() const {
    std::lock_guard lock(mutex_);
    return destroyed_;
  }

  /// Without the passive check, and without a policy that tells the time, a loan takes the
  /// shortest path.
  Lifecycle<Thing> hooks(bool passive_check = true) {
    Lifecycle<Thing> all{.make = [this] { return make(); },
                         .validate = [this](Thing& thing) { return validate(thing); },
                         .reset = [this](Thing& thing) { reset(thing); },
                         .destroy = [this](Thing& thing) { destroy(thing); }};
    if (passive_check) all.looks_alive = [this](Thing& thing) { return looks_alive(thing); };
    return all;
  }

 private:
  std::unique_ptr<Thing> make() {
    before(Hook::make);
    return std::make_unique<Thing>(Thing{.id = ++made});
  }

  bool looks_alive(const Thing& thing) const {
    before(Hook::looks_alive);
    return thing.open;
  }

  bool validate(const Thing& thing) {
    ++pings;
    before(Hook::validate);
    return thing.alive;
  }

  void reset(Thing& thing) const {
    before(Hook::reset);
    thing.dirty = false;
  }

  void destroy(const Thing& thing) {
    {
      std::lock_guard lock(mutex_);
      destroyed_.push_back(thing.id);
    }
    before(Hook::destroy);
  }

  mutable std::mutex mutex_;  // guards destroyed_
  std::vector<int> destroyed_;
};

/// Time stands still until the test moves it, and upkeep runs only when the test calls it.
class Rig {
 public:
  explicit Rig(std::size_t cap, Options options = {}, bool passive_check = true)
      : pool(backend.hooks(passive_check), cap, by_hand(std::move(options))) {
    // A thread would race with the test's own rounds, and could leave a Stall waiting.
    if (count_threads() > threads_before_) throw std::logic_error("upkeep runs on its own thread");
  }

  void advance(Duration time) { time_ = time_.load() + time; }

  /// Moves the clock, then runs a round of upkeep.
  Duration maintain_after(Duration time) {
    advance(time);
    return pool.maintain();
  }

  /// Borrows without waiting, gives back, and tells which thing it was.
  int borrow_once() { return pool.acquire(0ms)->id; }

  /// Borrows `count` things at once.
  std::vector<ThingLease> hold(std::size_t count) {
    std::vector<ThingLease> leases;
    while (leases.size() < count) leases.push_back(pool.acquire(0ms));
    return leases;
  }

  /// Leaves `count` things idle, given back in the order in which they were lent.
  void fill(std::size_t count) {
    for (ThingLease& lease : hold(count)) lease.release();
  }

  /// Starts a caller on a thread of its own. Returns once it waits in the pool, or has its answer.
  std::future<ThingLease> start_waiter(Priority priority = Priority::normal,
                                       Timeout timeout = patience) {
    const std::size_t waiting = pool.stats().waiting;
    auto caller =
        std::async(std::launch::async, [=, this] { return pool.acquire(timeout, priority); });
    while (pool.stats().waiting == waiting && caller.wait_for(0s) != std::future_status::ready) {
      std::this_thread::yield();
    }
    return caller;
  }

 private:
  static std::ptrdiff_t count_threads() {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
  }

  Options by_hand(Options options) {
    options.background_upkeep = false;
    options.seed = options.seed.value_or(1);
    options.clock = [this] { return time_.load(); };
    return options;
  }

  const std::ptrdiff_t threads_before_ = count_threads();
  std::atomic<TimePoint> time_{};  // before the pool, whose constructor reads it

 public:
  Backend backend;
  ThingPool pool;
};

/// Runs `action` on a thread of its own, and holds it inside its first call of `hook`.
class Stall {
 public:
  /// Returns once the hook is reached.
  Stall(Backend& backend, Hook hook, std::function<void()> action) {
    backend.before = [gate = gate_, hook](Hook called) {
      if (called != hook || gate->used.exchange(true)) return;
      gate->reached.set_value();
      gate->resumed.get_future().wait();
    };
    std::future<void> reached = gate_->reached.get_future();
    done_ = std::async(std::launch::async, std::move(action));
    EXPECT_EQ(reached.wait_for(patience), std::future_status::ready) << "the hook never ran";
  }

  /// Lets the hook go on, and waits for the action to end.
  ~Stall() {
    gate_->resumed.set_value();
    done_.wait();
  }

 private:
  struct Gate {
    std::atomic<bool> used = false;
    std::promise<void> reached;
    std::promise<void> resumed;
  };

  std::shared_ptr<Gate> gate_ = std::make_shared<Gate>();  // the backend keeps it after we are gone
  std::future<void> done_;
};

}  // namespace poolbook::tuned_test
