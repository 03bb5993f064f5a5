/// @file
/// The pools that are measured. Each `loan()` borrows an object, touches it and gives it back.
/// Each is inlined into the timing loop, so that no figure includes a call of the harness.
#pragma once

#include <Poco/ObjectPool.h>
#include <benchmark/benchmark.h>
#include <soci/connection-pool.h>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <poolbook/pool.hpp>
#include <vector>

#include "docs/examples/buffer_pool.hpp"
#include "steps/4_lease/pool.hpp"

namespace poolbook::bench {

using namespace std::chrono_literals;

inline constexpr std::chrono::milliseconds timeout = 1min;

/// A cache line each, as objects worth pooling are: threads that reset neighbours would collide.
struct alignas(64) Widget {
  std::uint64_t value = 0;
};

inline std::unique_ptr<Widget> make_widget() { return std::make_unique<Widget>(); }

// The two hooks that the tuned pool and its peers are given. They do next to nothing.
inline bool validate(Widget& widget) { return widget.value == 0; }
inline void reset(Widget& widget) { widget.value = 0; }

inline Lifecycle<Widget> both_hooks() {
  return {.make = make_widget,
          .validate = [](Widget& widget) { return validate(widget); },
          .reset = [](Widget& widget) { reset(widget); }};
}

/// Keeps the compiler from dropping the loan, or the hooks.
inline void touch(const Widget* widget) { benchmark::DoNotOptimize(widget); }

/// No pool: `new`, a constructor that does `steps` dependent multiplications, and `delete`.
class PlainNew {
 public:
  explicit PlainNew(int steps) : steps_(steps) {}

  [[gnu::always_inline]] void loan() const {
    const auto object = std::make_unique<std::uint64_t>();
    std::uint64_t value = 1;
    for (int step = 0; step < steps_; ++step) {
      value = value * value + 1;
      benchmark::DoNotOptimize(value);
    }
    benchmark::DoNotOptimize(object.get());
  }

 private:
  int steps_;
};

/// Step 2 or step 3.
template <template <class> class Step>
class EarlyStep {
 public:
  explicit EarlyStep(std::size_t cap) : pool_(make_widget, cap) {}

  [[gnu::always_inline]] void loan() {
    Widget* widget = pool_.acquire();
    touch(widget);
    pool_.release(widget);
  }

 private:
  Step<Widget> pool_;
};

class Step4 {
 public:
  explicit Step4(std::size_t cap) : pool_({make_widget, nullptr, nullptr}, cap) {}

  [[gnu::always_inline]] void loan() { touch(&*pool_.acquire(timeout)); }

 private:
  step4::Pool<Widget> pool_;
};

class PocoPool {
 public:
  explicit PocoPool(std::size_t cap) : pool_(cap, cap) {}

  [[gnu::always_inline]] void loan() {
    Widget* widget = pool_.borrowObject(timeout.count());
    touch(widget);
    pool_.returnObject(widget);
  }

 private:
  struct Factory : Poco::PoolableObjectFactory<Widget> {
    bool validateObject(Widget* widget) { return validate(*widget); }
    void deactivateObject(Widget* widget) { reset(*widget); }
  };

  Poco::ObjectPool<Widget, Widget*, Factory> pool_;
};

/// Its sessions are never opened. It lends an index and has no hooks, so the borrower calls them.
class SociPool {
 public:
  explicit SociPool(std::size_t cap) : pool_(cap), widgets_(cap) {}

  [[gnu::always_inline]] void loan() {
    const std::size_t position = pool_.lease();
    Widget& widget = widgets_[position];
    if (validate(widget)) touch(&widget);
    reset(widget);
    pool_.give_back(position);
  }

 private:
  soci::connection_pool pool_;
  std::vector<Widget> widgets_;
};

class Tuned {
 public:
  Tuned(std::size_t cap, const Options& options, const Lifecycle<Widget>& hooks = both_hooks())
      : pool_(hooks, cap, options) {}

  [[gnu::always_inline]] void loan() { touch(&*pool_.acquire(timeout)); }

 protected:
  Pool<Widget> pool_;
};

/// Every hook, each doing next to nothing, and every policy that can be on together.
class TunedAllOn : public Tuned {
 public:
  explicit TunedAllOn(std::size_t cap)
      : Tuned(cap,
              {.reserve = 1,
               .min_idle = 1,
               .warmup_ramp = 1ms,
               .warmup_jitter = 1ms,
               .max_making = 2,
               .max_lifetime = 30min,
               .idle_timeout = 10min,
               .validate_after_idle = 1s,
               .validate_on_return = true,
               .sweep_interval = 1s,
               .leak_threshold = 1min},
              {.make = make_widget,
               .validate = both_hooks().validate,
               .reset = both_hooks().reset,
               .destroy = [](Widget&) {},
               .looks_alive = [](Widget&) { return true; }}) {}
};

/// A pool that has made all its objects, and has half of them out on loan.
class TunedFull : public Tuned {
 public:
  TunedFull(std::size_t cap, IdleOrder order) : Tuned(cap, {.idle_order = order}) {
    while (held_.size() < cap) held_.push_back(pool_.acquire(timeout));
    held_.resize(cap / 2);
  }

 private:
  std::vector<Lease<Widget>> held_;
};

/// Writes every byte. Memory that is never touched is never mapped, and would look free.
inline void fill(examples::Buffer& buffer, std::size_t bytes) {
  buffer.resize(bytes);
  benchmark::DoNotOptimize(buffer.data());
  benchmark::ClobberMemory();
}

class FreshBuffer {
 public:
  explicit FreshBuffer(std::size_t bytes) : bytes_(bytes) {}

  [[gnu::always_inline]] void loan() const {
    examples::Buffer buffer;
    fill(buffer, bytes_);
  }

 private:
  std::size_t bytes_;
};

class PooledBuffer {
 public:
  explicit PooledBuffer(std::size_t bytes)
      : bytes_(bytes), pool_(examples::make_buffer_pool(bytes, 1)) {
    loan();  // the first one pays for the memory, and a window may fit only a few
  }

  [[gnu::always_inline]] void loan() { fill(*pool_.acquire(timeout), bytes_); }

 private:
  std::size_t bytes_;
  Pool<examples::Buffer> pool_;
};

}  // namespace poolbook::bench
