/// @file
/// Whether an object is kept, on its way out and on its way back. Call these without the lock.
#pragma once

#include "../lifecycle.hpp"
#include "../options.hpp"
#include "aging.hpp"
#include "hooks.hpp"
#include "slots.hpp"

namespace poolbook::detail {

/// What becomes of an object: it is kept, or destroyed for a reason.
enum class Verdict { keep, invalid, reset_failed, expired, idle_too_long, unwanted };

/// Whether the object was in use so lately that the active check is skipped.
template <class T>
bool recently_used(const Options& options, const Slot<T>& slot) {
  return is_on(options.validate_after_idle) &&
         now(options) - slot.idle_since < options.validate_after_idle;
}

/// Judges an idle object that a caller has taken. `forced` runs both checks under any options.
/// @keeps{clean} An object may die while idle, so by default it is checked on its way out.
template <class T>
Verdict judge_on_borrow(const Lifecycle<T>& lifecycle, const Options& options, Slot<T>& slot,
                        bool forced) {
  if (expired(options, slot)) return Verdict::expired;
  const Validation validation = forced ? Validation::active : options.validate_on_borrow;
  if (validation == Validation::none) return Verdict::keep;
  if (!passes(lifecycle.looks_alive, *slot.object)) return Verdict::invalid;
  if (validation == Validation::passive || !lifecycle.validate) return Verdict::keep;
  if (!forced && recently_used(options, slot)) return Verdict::keep;
  if (!passes(lifecycle.validate, *slot.object)) return Verdict::invalid;
  // A slow check can outlast the lifetime.
  return expired(options, slot) ? Verdict::expired : Verdict::keep;
}

/// False if judge_on_borrow() has nothing to do, so that a loan can skip the call.
template <class T>
bool can_fail_on_borrow(const Lifecycle<T>& lifecycle, const Options& options) {
  return lifecycle.validate || lifecycle.looks_alive || is_on(options.max_lifetime);
}

/// Resets and judges an object that a borrower has given back.
/// @keeps{clean} Only an object that was reset goes back to idle.
template <class T>
Verdict judge_on_return(const Lifecycle<T>& lifecycle, const Options& options, Slot<T>& slot) {
  if (expired(options, slot)) return Verdict::expired;
  if (!completes(lifecycle.reset, *slot.object)) return Verdict::reset_failed;
  if (!options.validate_on_return) return Verdict::keep;
  return passes(lifecycle.validate, *slot.object) ? Verdict::keep : Verdict::invalid;
}

/// False if judge_on_return() has nothing to do.
template <class T>
bool can_fail_on_return(const Lifecycle<T>& lifecycle, const Options& options) {
  return lifecycle.reset || options.validate_on_return || is_on(options.max_lifetime);
}

}  // namespace poolbook::detail
