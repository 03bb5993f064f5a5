/// @file
/// The adapter for the tuned pool, whose policies a story sets.
#pragma once

#include "check/adapters/leases.hpp"
#include "check/setting.hpp"

/// @cond
namespace poolbook::check {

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
    options.background_upkeep = tuning.upkeep_interval.count() > 0;
    if (options.background_upkeep) options.upkeep_interval = tuning.upkeep_interval;
    return options;
  }
};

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

template <class Pool>
Adapter* create_tuned(const Hooks& hooks, std::size_t cap, const Tuning& tuning) {
  require_class<Pool>();
  require_lease_interface<Pool>();
  require_tuned_interface<Pool>();
  return new TunedAdapter<Pool>(hooks, cap, tuning);
}

}  // namespace poolbook::check
/// @endcond
