/// @file
/// Maximum lifetime and idle time.
#pragma once

#include <chrono>

#include "../options.hpp"
#include "jitter.hpp"
#include "option_rules.hpp"
#include "slots.hpp"

namespace poolbook::detail {

/// The time on the pool's clock.
inline TimePoint now(const Options& options) {
  return options.clock ? options.clock() : std::chrono::steady_clock::now();
}

/// How long a new object may live. Jitter only shortens, so `max_lifetime` stays a true maximum.
inline Duration draw_lifetime(const Options& options, Jitter& jitter) {
  return options.max_lifetime - jitter.up_to(options.max_lifetime * options.lifetime_jitter);
}

/// Whether the object's lifetime is over. Reads the clock only if there is a lifetime.
template <class T>
bool expired(const Options& options, const Slot<T>& slot) {
  return is_on(options.max_lifetime) && now(options) >= slot.expires_at;
}

/// Notes that the object is idle from now on. Reads the clock only if a policy will ask.
template <class T>
void start_idling(const Options& options, Slot<T>& slot) {
  if (is_on(options.idle_timeout) || is_on(options.validate_after_idle)) {
    slot.idle_since = now(options);
  }
}

}  // namespace poolbook::detail
