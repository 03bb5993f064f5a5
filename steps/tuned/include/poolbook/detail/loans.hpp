/// @file
/// What a loan does outside the lock: the fast path, the checks, and trying another object.
///
/// A plain loan takes a few nanoseconds, so one call more would show. That is why the
/// functions that it runs are always inlined, and those that it skips never are.
#pragma once

#include "core.hpp"
#include "hooks.hpp"
#include "request.hpp"
#include "slots.hpp"
#include "validation.hpp"

namespace poolbook::detail {

/// Runs the checks on an object that is on its way out. A `Plain` pool has only `validate`.
/// @keeps{conserved} A thread that is cancelled inside a check frees its slot as it unwinds.
template <bool Plain = false, class T>
[[gnu::always_inline]] inline Verdict judge(Core<T>& core, Slot<T>& slot, const Request& request,
                                            TimePoint time = {}) {
  try {
    if (Plain)
      return passes(core.lifecycle().validate, *slot.object) ? Verdict::keep : Verdict::invalid;
    return judge_on_borrow(core.lifecycle(), core.options(), core.clock(), slot, time,
                           request.validated);
  } catch (...) {
    core.retire(slot, Verdict::unwanted);
    throw;
  }
}

/// Trades in objects until one passes its checks, or makes one.
/// @keeps{prompt} A new object is lent unchecked, so a check that always fails cannot loop.
template <class T>
Slot<T>* make_usable(Core<T>& core, Slot<T>* slot, const Request& request, Deadline& deadline) {
  while (slot && slot->object) {
    const Verdict verdict = judge(core, *slot, request, core.clock().on_borrow());
    if (verdict == Verdict::keep) return slot;
    slot = core.trade_in(*slot, verdict, request, deadline);
  }
  if (slot) core.fill(*slot);
  return slot;
}

/// The rest of borrow(), if its first object is unusable.
template <class T>
[[gnu::noinline]] Slot<T>* replace(Core<T>& core, Slot<T>& slot, Verdict verdict,
                                   const Request& request) {
  Deadline deadline;
  return make_usable(core, core.trade_in(slot, verdict, request, deadline), request, deadline);
}

/// The rest of borrow(), if it found no idle object: the caller may have to make one, or to wait.
template <class T>
[[gnu::noinline]] Slot<T>* borrow_scarce(Core<T>& core, const Request& request) {
  Deadline deadline;
  return make_usable(core, core.lend_or_wait(request, deadline), request, deadline);
}

/// The rest of borrow(), if the pool is not plain.
template <class T>
[[gnu::noinline]] Slot<T>* apply_policies(Core<T>& core, Slot<T>& slot, const Request& request) {
  const TimePoint time = core.clock().on_borrow();
  if (is_on(core.options().leak_threshold)) slot.loan.begin(request.where, time);
  const Verdict verdict = judge(core, slot, request, time);
  return verdict == Verdict::keep ? &slot : replace(core, slot, verdict, request);
}

/// give_back(), if the pool is not plain.
template <class T>
[[gnu::noinline]] void give_back_with_policies(Core<T>& core, Slot<T>& slot) noexcept {
  slot.idle_since = core.clock().on_return();
  const Verdict verdict = judge_on_return(core.lifecycle(), core.options(), slot, slot.idle_since);
  if (verdict != Verdict::keep) return core.retire(slot, verdict);
  if (is_on(core.options().leak_threshold)) slot.loan.end();
  if (!core.lanes().park(slot)) core.shelve(slot);
}

// [loan]
/// Returns a slot with a usable object, or null if the request may not wait for one. The slow paths
/// get a copy of the request, so that the fast one need never put it in memory.
template <class T>
[[gnu::always_inline]] inline Slot<T>* borrow(Core<T>& core, const Request& request) {
  auto* slot = static_cast<Slot<T>*>(core.lanes().take());
  if (!slot) [[unlikely]] {
    slot = core.try_lend_spare();
    if (!slot) return borrow_scarce(core, Request(request));
  }
  slot->loan.count_instant();
  if (!core.plain()) [[unlikely]]
    return apply_policies(core, *slot, Request(request));
  if (judge<true>(core, *slot, request) == Verdict::keep) [[likely]]
    return slot;
  return replace(core, *slot, Verdict::invalid, Request(request));
}

/// Takes back a slot from borrow().
template <class T>
[[gnu::always_inline]] inline void give_back(Core<T>& core, Slot<T>& slot) noexcept {
  if (!core.plain()) [[unlikely]]
    return give_back_with_policies(core, slot);
  if (!completes(core.lifecycle().reset, *slot.object)) {
    core.retire(slot, Verdict::reset_failed);
  } else if (!core.lanes().park(slot)) {
    core.shelve(slot);
  }
}
// [loan]

}  // namespace poolbook::detail
