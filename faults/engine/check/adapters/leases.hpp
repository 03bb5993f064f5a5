/// @file
/// The adapter for a pool that lends leases, and has hooks, a timeout and stats().
#pragma once

#include <chrono>
#include <concepts>
#include <utility>

#include "check/plugin.hpp"

/// @cond
namespace poolbook::check {

template <class Pool>
using LeaseOf = decltype(std::declval<Pool&>().acquire(std::chrono::milliseconds()));

template <class Pool>
class LeaseHandle final : public Handle {
 public:
  LeaseHandle(Pool& pool, std::chrono::milliseconds timeout) : lease_(pool.acquire(timeout)) {}
  explicit LeaseHandle(LeaseOf<Pool>&& lease) : lease_(std::move(lease)) {}
  Probe* get() override { return std::to_address(lease_.operator->()); }
  void release() override {
    // The release() of a std::unique_ptr does not give back.
    if constexpr (requires {
                    lease_.reset();
                    { lease_.release() } -> std::same_as<Probe*>;
                  }) {
      lease_.reset();
    } else {
      static_cast<void>(lease_.release());
    }
  }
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
      : pool_(std::move(lifecycle), cap, rest...) {
    address = std::addressof(pool_);
  }
  Handle* acquire(long long milliseconds) override {
    return new LeaseHandle<Pool>(pool_, std::chrono::milliseconds(milliseconds));
  }
  void stats(Counts& counts) const override {
    const auto stats = pool_.stats();
    counts = {static_cast<long long>(stats.idle), static_cast<long long>(stats.borrowed),
              static_cast<long long>(stats.waiting)};
  }

 protected:
  Pool pool_;
};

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
Adapter* create_leasing(const Hooks& hooks, std::size_t cap, const Tuning& /*tuning*/) {
  require_class<Pool>();
  require_lease_interface<Pool>();
  return new LeaseAdapter<Pool>(lifecycle_of<Pool>(hooks), cap);
}

}  // namespace poolbook::check
/// @endcond
