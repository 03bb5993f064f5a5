/// @file
/// Maximum lifetime.
#pragma once

#include "../options.hpp"
#include "jitter.hpp"
#include "loan_clock.hpp"
#include "option_rules.hpp"
#include "slots.hpp"

namespace poolbook::detail {

/// When an object made at `time` expires. Jitter only shortens, so `max_lifetime` stays a true
/// maximum.
inline TimePoint draw_expiry(const Options& options, Jitter& jitter, TimePoint time) {
  if (!is_on(options.max_lifetime)) return TimePoint::max();
  return time + options.max_lifetime - jitter.up_to(options.max_lifetime * options.lifetime_jitter);
}

/// Whether the object's lifetime is over. `time` may lag, so near the end the exact clock decides.
template <class T>
bool expired(const Options& options, const Slot<T>& slot, TimePoint time) {
  if (time < slot.expires_at - many_ticks) [[likely]]
    return false;
  return now(options) >= slot.expires_at;
}

}  // namespace poolbook::detail
