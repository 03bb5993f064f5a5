// The tuned pool under each idle order and waiter policy, with upkeep on its own thread.
//
//   ./run check tests/scenarios/tuned_policies.hpp --step 5 --class FifoHandOff
//
// Barging gives up first come, first served, so those two classes break `overtaking`.
#pragma once

#include <chrono>
#include <cstddef>
#include <poolbook/pool.hpp>
#include <utility>

template <class T, poolbook::IdleOrder Order, poolbook::WaiterPolicy Waiters>
class Configured : public poolbook::Pool<T> {
 public:
  // For `--step 4`: no thread, which leaves room for a deeper search.
  Configured(poolbook::Lifecycle<T> lifecycle, std::size_t cap)
      : poolbook::Pool<T>(lifecycle, cap, {.idle_order = Order, .waiter_policy = Waiters}) {}

  Configured(poolbook::Lifecycle<T> lifecycle, std::size_t cap, poolbook::Options options)
      : poolbook::Pool<T>(lifecycle, cap, with_thread(std::move(options), lifecycle)) {}

 private:
  static poolbook::Options with_thread(poolbook::Options options,
                                       const poolbook::Lifecycle<T>& lifecycle) {
    options.idle_order = Order;
    options.waiter_policy = Waiters;
    // A story that warms up by hand counts on its round, which the thread's could displace.
    if (options.min_idle == 0) options.background_upkeep = true;
    // Work for the thread, at a moment when many stories give back.
    if (!poolbook::detail::needs_upkeep(options) && lifecycle.validate) {
      options.sweep_interval = std::chrono::milliseconds(10);
    }
    return options;
  }
};

template <class T>
using LifoHandOff = Configured<T, poolbook::IdleOrder::lifo, poolbook::WaiterPolicy::fifo>;
template <class T>
using FifoHandOff = Configured<T, poolbook::IdleOrder::fifo, poolbook::WaiterPolicy::fifo>;
template <class T>
using LifoBarging = Configured<T, poolbook::IdleOrder::lifo, poolbook::WaiterPolicy::barging>;
template <class T>
using FifoBarging = Configured<T, poolbook::IdleOrder::fifo, poolbook::WaiterPolicy::barging>;
