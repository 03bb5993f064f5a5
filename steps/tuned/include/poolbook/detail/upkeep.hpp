/// @file
/// One round of upkeep: leaks, eviction, the sweep, and warm-up.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <memory>
#include <optional>
#include <utility>

#include "../options.hpp"
#include "core.hpp"
#include "hooks.hpp"
#include "leak_detection.hpp"
#include "loan_clock.hpp"

namespace poolbook::detail {

/// Whether a round would ever have anything to do.
inline bool needs_upkeep(const Options& options) {
  return options.min_idle > 0 || is_on(options.max_lifetime) || is_on(options.idle_timeout) ||
         is_on(options.sweep_interval) || is_on(options.leak_threshold);
}

/// The policies that act between loans. It holds one slot at a time, so callers keep the rest.
///
/// It owns the core, and each round shares in owning it, so a round's hook may destroy the pool.
template <class T>
class Upkeep {
 public:
  explicit Upkeep(std::unique_ptr<Core<T>> core)
      : owned_(std::move(core)),
        next_sweep_(now(options_) + options_.sweep_interval),
        next_make_(now(options_) + core_.draw_warmup_delay()) {}

  ~Upkeep() { Core<T>::delete_after_last_loan(std::move(owned_)); }

  Core<T>& core() { return core_; }

  /// The pool is gone, so a round that is still running reports nothing more.
  void dismiss() { dismissed_ = true; }

  /// Returns the time until the next round is due.
  Duration run_round() noexcept {
    // A round that was running at a fork() never ends in the child, and must not block it.
    const unsigned process = core_.forks() + 1;
    if (running_in_.exchange(process) == process) return options_.upkeep_interval;
    const TimePoint began = now(options_);
    if (is_on(options_.leak_threshold)) report_leaks();
    if (is_on(options_.max_lifetime)) evict_expired(began);
    if (is_on(options_.idle_timeout)) evict_idle(began);
    if (is_on(options_.sweep_interval) && began >= next_sweep_) sweep();
    const bool held_back = refill();
    const Duration pause = time_to_next_round(held_back);
    running_in_ = 0;
    return pause;
  }

 private:
  void report_leaks() {
    std::size_t cursor = 0;
    while (const std::optional<Leak> leak = core_.next_leak(cursor)) {
      report(options_, *leak);
      if (dismissed_) return;
    }
  }

  void evict_expired(TimePoint time) {
    evict(Verdict::expired,
          [&](const Slot<T>& slot, std::size_t) { return time >= slot.expires_at; });
  }

  /// It stops at the minimum, or refill() would make what was just destroyed, round after round.
  void evict_idle(TimePoint time) {
    evict(Verdict::idle_too_long, [&](const Slot<T>& slot, std::size_t idle) {
      return idle > options_.min_idle && time - slot.idle_since >= options_.idle_timeout;
    });
  }

  template <class Predicate>
  void evict(Verdict verdict, Predicate wanted) {
    std::size_t cursor = 0;
    while (Slot<T>* slot = core_.tend_next(cursor, wanted)) core_.retire(*slot, verdict);
  }

  /// A check is not a use: the object keeps its idle time, and its place in the idle order.
  void sweep() {
    const auto any = [](const Slot<T>&, std::size_t) { return true; };
    std::size_t cursor = 0;
    while (Slot<T>* slot = core_.tend_next(cursor, any)) {
      if (passes(core_.lifecycle().validate, *slot->object)) {
        core_.restore(*slot);
      } else {
        core_.retire(*slot, Verdict::invalid);
      }
    }
    next_sweep_ = now(options_) + options_.sweep_interval;
  }

  /// It makes at most `min_idle` objects, so a round ends however fast callers use them up.
  /// Returns whether it stopped because `next_make_` has not come yet.
  bool refill() {
    try {
      for (std::size_t made = 0; made < options_.min_idle; ++made) {
        if (now(options_) < next_make_) return true;
        if (!core_.add_idle()) return false;
        next_make_ = now(options_) + options_.warmup_ramp;
      }
      return false;
    } catch (...) {
      // The failure is counted. A backend that is down is left alone for a whole interval.
      next_make_ = now(options_) + std::max(options_.warmup_ramp, options_.upkeep_interval);
      return true;
    }
  }

  Duration time_to_next_round(bool held_back) const {
    const TimePoint time = now(options_);
    Duration pause = options_.upkeep_interval;
    if (is_on(options_.sweep_interval)) pause = std::min(pause, next_sweep_ - time);
    if (held_back) pause = std::min(pause, next_make_ - time);
    return std::max(pause, Duration::zero());
  }

  std::unique_ptr<Core<T>> owned_;
  Core<T>& core_ = *owned_;
  const Options& options_ = core_.options();
  std::atomic<bool> dismissed_ = false;

  std::atomic<unsigned> running_in_ = 0;  // whoever sets it owns everything below
  TimePoint next_sweep_;
  TimePoint next_make_;
};

}  // namespace poolbook::detail
