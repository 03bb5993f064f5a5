/// @file
/// Puts a pool behind Adapter. This is the only checker code that is compiled with each pool.
///
/// A message that starts with "poolbook:" is shown to the user in place of the compiler's output.
#pragma once

#include <chrono>
#include <concepts>
#include <cstddef>
#include <functional>
#include <memory>
#include <type_traits>
#include <utility>

#include "check/plugin.hpp"

/// @cond
namespace poolbook::check {

// What the name `Pool` finds when the file defines none.
namespace missing {
template <class T>
struct Pool {};
}  // namespace missing

using Make = std::function<std::unique_ptr<Probe>()>;

template <class Pool>
class PointerHandle final : public Handle {
 public:
  PointerHandle(Pool& pool, Probe* object) : pool_(&pool), object_(object) {}
  Probe* get() override { return object_; }
  void release() override { static_cast<void>(pool_->release(object_)); }
  Handle* move() override { return new PointerHandle(*pool_, object_); }
  void assign(Handle& source) override { *this = static_cast<PointerHandle&>(source); }

 private:
  Pool* pool_;
  Probe* object_;
};

template <class Pool>
class PointerAdapter final : public Adapter {
 public:
  explicit PointerAdapter(const Hooks& hooks) : pool_(Make(hooks.make)) {}
  PointerAdapter(const Hooks& hooks, std::size_t cap) : pool_(Make(hooks.make), cap) {}
  Handle* acquire(std::chrono::milliseconds /*timeout*/) override {
    return new PointerHandle<Pool>(pool_, pool_.acquire());
  }
  void release(Probe* object) override { static_cast<void>(pool_.release(object)); }

 private:
  Pool pool_;
};

template <class Pool>
using LeaseOf = decltype(std::declval<Pool&>().acquire(std::chrono::milliseconds()));

template <class Pool>
class LeaseHandle final : public Handle {
 public:
  LeaseHandle(Pool& pool, std::chrono::milliseconds timeout) : lease_(pool.acquire(timeout)) {}
  explicit LeaseHandle(LeaseOf<Pool>&& lease) : lease_(std::move(lease)) {}
  Probe* get() override { return std::to_address(lease_.operator->()); }
  void release() override { static_cast<void>(lease_.release()); }
  Handle* move() override { return new LeaseHandle(std::move(lease_)); }
  void assign(Handle& source) override {
    lease_ = std::move(static_cast<LeaseHandle&>(source).lease_);
  }

 private:
  LeaseOf<Pool> lease_;
};

template <class Pool>
typename Pool::Lifecycle lifecycle_of(const Hooks& hooks) {
  typename Pool::Lifecycle lifecycle{};
  lifecycle.make = hooks.make;
  lifecycle.validate = hooks.validate;
  lifecycle.reset = hooks.reset;
  return lifecycle;
}

template <class Pool>
class LeaseAdapter : public Adapter {
 public:
  template <class... Rest>
  LeaseAdapter(typename Pool::Lifecycle lifecycle, std::size_t cap, const Rest&... rest)
      : pool_(std::move(lifecycle), cap, rest...) {}
  Handle* acquire(std::chrono::milliseconds timeout) override {
    return new LeaseHandle<Pool>(pool_, timeout);
  }
  Counts stats() const override {
    const auto stats = pool_.stats();
    return {static_cast<long long>(stats.idle), static_cast<long long>(stats.borrowed),
            static_cast<long long>(stats.waiting)};
  }

 protected:
  Pool pool_;
};

template <class Pool>
class TunedAdapter final : public LeaseAdapter<Pool> {
 public:
  TunedAdapter(const Hooks& hooks, std::size_t cap, const Tuning& tuning)
      : LeaseAdapter<Pool>(with_destroy(hooks), cap, options_of(tuning)) {}

  void maintain() override { static_cast<void>(this->pool_.maintain()); }
  void close() override { this->pool_.close(); }

 private:
  static auto with_destroy(const Hooks& hooks) {
    auto lifecycle = lifecycle_of<Pool>(hooks);
    lifecycle.destroy = hooks.destroy;
    return lifecycle;
  }

  static auto options_of(const Tuning& tuning) {
    typename Pool::Options options{};
    options.min_idle = tuning.min_idle;
    options.max_lifetime = tuning.max_lifetime;
    options.idle_timeout = tuning.idle_timeout;
    options.sweep_interval = tuning.sweep_interval;
    options.background_upkeep = false;
    return options;
  }
};

// Return types are deduced so that a call instantiates these at once, and their messages come
// first.
template <class Pool>
constexpr auto require_pointer_interface() {
  static_assert(
      requires(Pool pool) {
        { pool.acquire() } -> std::same_as<Probe*>;
      }, "poolbook: it needs a public `T* acquire()`");
  static_assert(
      requires(Pool pool, Probe* object) { pool.release(object); },
      "poolbook: it needs a public `void release(T* object)`");
}

template <class Lease>
constexpr auto require_lease() {
  static_assert(
      requires(Lease lease) {
        { *lease } -> std::same_as<Probe&>;
        lease.operator->();
        lease.release();
      }, "poolbook: `acquire` must return a lease with `*`, `->` and `release()`");
  static_assert(std::is_move_constructible_v<Lease> && std::is_move_assignable_v<Lease>,
                "poolbook: a lease needs a move constructor and a move assignment");
  static_assert(!std::is_copy_constructible_v<Lease> && !std::is_copy_assignable_v<Lease>,
                "poolbook: a lease must not be copyable, or both copies would give back");
}

template <class Pool>
constexpr auto require_lease_interface() {
  static_assert(
      requires(typename Pool::Lifecycle lifecycle, Hooks hooks) {
        lifecycle.make = hooks.make;
        lifecycle.validate = hooks.validate;
        lifecycle.reset = hooks.reset;
      }, "poolbook: it needs a public `struct Lifecycle` with `make`, `validate` and `reset`");
  static_assert(
      requires(typename Pool::Lifecycle lifecycle) { Pool(std::move(lifecycle), std::size_t()); },
      "poolbook: it needs a public `Pool(Lifecycle lifecycle, std::size_t max_size)`");
  static_assert(
      requires(const Pool pool) {
        pool.stats().idle + pool.stats().borrowed + pool.stats().waiting;
      }, "poolbook: it needs a public `Stats stats() const` with `idle`, `borrowed` and `waiting`");
  constexpr bool kAcquires = requires { typename LeaseOf<Pool>; };
  static_assert(kAcquires,
                "poolbook: it needs a public `Lease acquire(std::chrono::milliseconds timeout)`");
  if constexpr (kAcquires) require_lease<LeaseOf<Pool>>();
}

template <class Pool>
constexpr auto require_tuned_interface() {
  static_assert(
      requires(Pool pool, typename Pool::Options options, typename Pool::Lifecycle lifecycle) {
        Pool(lifecycle, std::size_t(), options);
        lifecycle.destroy;
        pool.maintain();
        pool.close();
      },
      "poolbook: it needs the tuned pool's `Options`, `destroy` hook, `maintain()` and `close()`");
}

template <Capabilities Offers, class Pool>
constexpr auto require_interface() {
  if constexpr (std::is_same_v<Pool, missing::Pool<Probe>>) {
    static_assert(!covers(Offers, kAnyPool),
                  "poolbook: it has no class template `Pool<T>` at global scope or in "
                  "poolbook::step1 to step4; name any other with --class");
  } else if constexpr (covers(Offers, kLeases)) {
    require_lease_interface<Pool>();
    if constexpr (covers(Offers, kPolicies)) require_tuned_interface<Pool>();
  } else {
    static_assert(covers(Offers, kCap) || std::is_constructible_v<Pool, Make>,
                  "poolbook: it needs a public `Pool(std::function<std::unique_ptr<T>()> make)`");
    static_assert(!covers(Offers, kCap) || std::is_constructible_v<Pool, Make, std::size_t>,
                  "poolbook: it needs a public "
                  "`Pool(std::function<std::unique_ptr<T>()> make, std::size_t max_size)`");
    require_pointer_interface<Pool>();
  }
}

template <Capabilities Offers, class Pool>
Adapter* create(const Hooks& hooks, [[maybe_unused]] std::size_t cap,
                [[maybe_unused]] const Tuning& tuning) {
  require_interface<Offers, Pool>();
  if constexpr (!covers(Offers, kCap)) {
    return new PointerAdapter<Pool>(hooks);
  } else if constexpr (covers(Offers, kPointers)) {
    return new PointerAdapter<Pool>(hooks, cap);
  } else if constexpr (!covers(Offers, kPolicies)) {
    return new LeaseAdapter<Pool>(lifecycle_of<Pool>(hooks), cap);
  } else {
    return new TunedAdapter<Pool>(hooks, cap, tuning);
  }
}

}  // namespace poolbook::check
/// @endcond
