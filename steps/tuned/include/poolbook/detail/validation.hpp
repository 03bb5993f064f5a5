/// @file
/// Whether an object is kept, on its way out and on its way back. Call these without the lock.
#pragma once

#include "../lifecycle.hpp"
#include "../options.hpp"
#include "aging.hpp"
#include "hooks.hpp"
#include "loan_clock.hpp"
#include "slots.hpp"

namespace poolbook::detail {

/// What becomes of an object: it is kept, or destroyed for a reason.
enum class Verdict { keep, invalid, reset_failed, expired, idle_too_long, unwanted };

/// Whether the object was in use so lately that the active check is skipped.
template <class T>
bool recently_used(const Options& options, const Slot<T>& slot, TimePoint time) {
  return is_on(options.validate_after_idle) && time - slot.idle_since < options.validate_after_idle;
}

/// Judges an idle object that a caller took at `time`. `forced` runs both checks under any options.
/// @keeps{clean} An object may die while idle, so by default it is checked on its way out.
template <class T>
[[gnu::always_inline]] inline Verdict judge_on_borrow(const Lifecycle<T>& lifecycle,
                                                      const Options& options,
                                                      const LoanClock& clock, Slot<T>& slot,
                                                      TimePoint time, bool forced) {
  if (expired(options, slot, time)) return Verdict::expired;
  const Validation validation = forced ? Validation::active : options.validate_on_borrow;
  if (validation == Validation::none) return Verdict::keep;
  if (!passes(lifecycle.looks_alive, *slot.object)) return Verdict::invalid;
  if (validation == Validation::passive || !lifecycle.validate) return Verdict::keep;
  if (!forced && recently_used(options, slot, time)) return Verdict::keep;
  if (!passes(lifecycle.validate, *slot.object)) return Verdict::invalid;
  if (!is_on(options.max_lifetime)) return Verdict::keep;
  // A slow check can outlast the lifetime.
  return expired(options, slot, clock.on_borrow()) ? Verdict::expired : Verdict::keep;
}

/// Resets and judges an object that a borrower gave back at `time`.
/// @keeps{clean} Only an object that was reset goes back to idle.
template <class T>
[[gnu::always_inline]] inline Verdict judge_on_return(const Lifecycle<T>& lifecycle,
                                                      const Options& options, Slot<T>& slot,
                                                      TimePoint time) {
  if (expired(options, slot, time)) return Verdict::expired;
  if (!completes(lifecycle.reset, *slot.object)) return Verdict::reset_failed;
  if (!options.validate_on_return) return Verdict::keep;
  return passes(lifecycle.validate, *slot.object) ? Verdict::keep : Verdict::invalid;
}

/// Whether a loan comes down to step 4's: `validate` on the way out, `reset` on the way back, and
/// no clock.
template <class T>
bool is_plain(const Lifecycle<T>& lifecycle, const Options& options) {
  return options.validate_on_borrow == Validation::active && !lifecycle.looks_alive &&
         !options.validate_on_return && !LoanClock(options).is_read();
}

}  // namespace poolbook::detail
