/// @file
/// Which options a pool refuses.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

#include "../lifecycle.hpp"
#include "../options.hpp"

namespace poolbook::detail {

/// Whether a policy that takes a time is turned on.
constexpr bool is_on(Duration option) { return option != Duration::zero(); }

inline void refuse_if(bool wrong, const char* why) {
  if (wrong) throw std::invalid_argument(why);
}

inline void check_range(Duration option, const char* name) {
  if (option >= Duration::zero() && option <= longest_time) return;
  throw std::invalid_argument(std::string(name) + " must be between zero and 100 years");
}

inline void check_ranges(const Options& options) {
  check_range(options.warmup_ramp, "warmup_ramp");
  check_range(options.warmup_jitter, "warmup_jitter");
  check_range(options.max_lifetime, "max_lifetime");
  check_range(options.idle_timeout, "idle_timeout");
  check_range(options.validate_after_idle, "validate_after_idle");
  check_range(options.sweep_interval, "sweep_interval");
  check_range(options.leak_threshold, "leak_threshold");
  check_range(options.upkeep_interval, "upkeep_interval");
  refuse_if(!is_on(options.upkeep_interval), "upkeep_interval must be above zero");
  const bool is_share = options.lifetime_jitter >= 0 && options.lifetime_jitter < 1;  // not NaN
  refuse_if(!is_share, "lifetime_jitter must be at least 0 and below 1");
}

inline void check_against_cap(const Options& options, std::size_t max_size) {
  refuse_if(max_size == 0, "max_size must be at least 1");
  refuse_if(options.min_idle > max_size, "min_idle is above max_size");
  refuse_if(options.max_making > max_size, "max_making is above max_size");
  refuse_if(options.reserve >= max_size,
            "reserve must be below max_size, or no normal caller is ever served");
  refuse_if(is_on(options.idle_timeout) && options.min_idle == max_size,
            "idle_timeout can evict nothing while min_idle equals max_size");
}

inline void check_against_each_other(const Options& options) {
  refuse_if(is_on(options.warmup_ramp) && options.min_idle == 0, "warmup_ramp needs min_idle");
  refuse_if(is_on(options.warmup_jitter) && options.min_idle == 0, "warmup_jitter needs min_idle");
  refuse_if(options.on_leak && !is_on(options.leak_threshold), "on_leak needs leak_threshold");
  refuse_if(is_on(options.validate_after_idle) && options.validate_on_borrow != Validation::active,
            "validate_after_idle needs validate_on_borrow to be active");
  if (!is_on(options.max_lifetime)) return;
  refuse_if(options.idle_timeout >= options.max_lifetime,
            "idle_timeout must be below max_lifetime, or no object lives to reach it");
  refuse_if(options.validate_after_idle >= options.max_lifetime,
            "validate_after_idle must be below max_lifetime, or no object lives to reach it");
}

template <class T>
void check_against_hooks(const Options& options, const Lifecycle<T>& lifecycle) {
  refuse_if(!lifecycle.make, "a pool needs a make hook");
  refuse_if(options.validate_on_borrow == Validation::passive && !lifecycle.looks_alive,
            "a passive validate_on_borrow needs a looks_alive hook");
  if (lifecycle.validate) return;
  refuse_if(is_on(options.validate_after_idle), "validate_after_idle needs a validate hook");
  refuse_if(options.validate_on_return, "validate_on_return needs a validate hook");
  refuse_if(is_on(options.sweep_interval), "sweep_interval needs a validate hook");
}

/// Throws std::invalid_argument for the first rule that is broken.
template <class T>
void check_options(const Lifecycle<T>& lifecycle, std::size_t max_size, const Options& options) {
  check_ranges(options);
  check_against_cap(options, max_size);
  check_against_each_other(options);
  check_against_hooks(options, lifecycle);
}

}  // namespace poolbook::detail
