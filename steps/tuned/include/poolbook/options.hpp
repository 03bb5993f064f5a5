/// @file
/// Every policy of the tuned pool.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include "clock.hpp"
#include "leak.hpp"

namespace poolbook {

/// Which idle object is lent next.
enum class IdleOrder {
  /// The one that this thread returned last, or else another that was just returned. The rest go
  /// cold, so an idle timeout can shrink the pool.
  lifo,
  /// The one returned first. Wear is even, the pool seldom shrinks, and every loan takes the lock.
  fifo,
};

/// Who gets a slot that comes free while callers wait.
enum class WaiterPolicy {
  fifo,     ///< The longest waiter, by hand-off. Nobody starves, but each loan costs a wakeup.
  barging,  ///< Whoever asks first, a newcomer included. Faster, but a waiter can starve.
};

/// How a used object is checked on its way out. Anything but `active` gives up part of `clean`.
enum class Validation {
  active,   ///< Lifecycle::looks_alive, then Lifecycle::validate; each only if it is set.
  passive,  ///< Lifecycle::looks_alive alone.
  none,     ///< No check.
};

/// A caller's rank.
enum class Priority {
  normal,  ///< Kept out of Options::reserve.
  high,    ///< May use Options::reserve, and waits ahead of every normal caller.
};

/// A pool's policies. Zero turns one off. The defaults keep every invariant and start no thread.
struct Options {
  /// Which idle object is lent next.
  IdleOrder idle_order = IdleOrder::lifo;

  /// Who gets a slot that comes free.
  WaiterPolicy waiter_policy = WaiterPolicy::fifo;
  /// The last this many free slots go only to Priority::high. Gives up `prompt` for the others.
  std::size_t reserve = 0;

  /// Upkeep makes objects until this many are idle, as far as the cap allows.
  std::size_t min_idle = 0;
  /// The pause between two objects that upkeep makes, at the start and in every later refill.
  Duration warmup_ramp{};
  /// Upkeep makes its first object after a random delay of up to this.
  Duration warmup_jitter{};
  /// At most this many calls of `make` run at once. Gives up `prompt`: a caller may wait for its
  /// turn to make although a slot is free.
  std::size_t max_making = 0;

  /// An object this old is never lent again. One that is out on loan is destroyed on its return.
  Duration max_lifetime{};
  /// Each object's lifetime is cut by a random share of up to this, from 0 to below 1.
  double lifetime_jitter = 0.1;
  /// Upkeep destroys an object that has been idle this long, while more than `min_idle` are idle.
  Duration idle_timeout{};

  /// How a used object is checked on its way out.
  Validation validate_on_borrow = Validation::active;
  /// Validation::active skips `validate` for an object that has been idle for less than this.
  /// Gives up part of `clean`.
  Duration validate_after_idle{};
  /// Whether `validate` also runs on return, after `reset`.
  bool validate_on_return = false;
  /// Upkeep runs `validate` on every idle object this often.
  Duration sweep_interval{};

  /// Upkeep reports, once, each loan that is this old, and a TimeoutError names the holders.
  Duration leak_threshold{};
  /// Receives those reports, outside the lock; a throw is ignored. Unset: a line on `stderr`.
  std::function<void(const Leak&)> on_leak = nullptr;

  /// Whether a thread calls Pool::maintain(). It starts only if a policy needs upkeep: `min_idle`,
  /// `max_lifetime`, `idle_timeout`, `sweep_interval` or `leak_threshold`.
  bool background_upkeep = true;
  /// The longest pause between two rounds, and so how late upkeep may be. Must be above zero.
  Duration upkeep_interval = std::chrono::seconds(1);

  /// Seeds both jitters. Unset: the time of day, so that replicas differ.
  std::optional<std::uint64_t> seed = std::nullopt;
  /// Replaces the steady clock for everything but the timeout of Pool::acquire(). It may be called
  /// under the lock, so it must not block, throw or use the pool.
  std::function<TimePoint()> clock = nullptr;
};

}  // namespace poolbook
