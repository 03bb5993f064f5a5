/// @file
/// The tuned pool's one lock, and every move that a slot makes under it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "../errors.hpp"
#include "../lifecycle.hpp"
#include "../options.hpp"
#include "../stats.hpp"
#include "aging.hpp"
#include "backoff.hpp"
#include "hooks.hpp"
#include "jitter.hpp"
#include "leak_detection.hpp"
#include "metrics.hpp"
#include "request.hpp"
#include "slots.hpp"
#include "validation.hpp"
#include "waiters.hpp"

namespace poolbook::detail {

/// The state that a pool shares with its leases and its upkeep.
///
/// As in step 4, all slow work has one shape: take a slot under the lock, run the hook without the
/// lock, free the slot under the lock. A function named `..._locked` is called with the lock held.
template <class T>
class Core {
 public:
  Core(Lifecycle<T> lifecycle, std::size_t max_size, Options options)
      : lifecycle_(std::move(lifecycle)),
        options_(std::move(options)),
        max_size_(max_size),
        max_making_(options_.max_making == 0 ? max_size : options_.max_making),
        judges_on_borrow_(can_fail_on_borrow(lifecycle_, options_)),
        judges_on_return_(can_fail_on_return(lifecycle_, options_)),
        slots_(options_.idle_order),
        jitter_(options_.seed) {}

  const Lifecycle<T>& lifecycle() const { return lifecycle_; }
  const Options& options() const { return options_; }

  // ---- For the pool and its leases ----

  /// Returns a slot with a usable object, or null if the request may not wait for one.
  Slot<T>* borrow(const Request& request) {
    Slot<T>* slot = try_lend_spare(request);
    if (!slot) return borrow_scarce(request);
    return judges_on_borrow_ ? make_usable(slot, request, Deadline()) : slot;
  }

  /// Takes back a slot from borrow().
  void give_back(Slot<T>& slot) noexcept {
    const Verdict verdict =
        judges_on_return_ ? judge_on_return(lifecycle_, options_, slot) : Verdict::keep;
    if (verdict == Verdict::keep && shelve(slot)) return;
    retire(slot, verdict == Verdict::keep ? Verdict::unwanted : verdict);
  }

  /// Destroys the object of a taken slot, and frees the slot.
  /// @keeps{bounded} The slot stays taken until the object is gone.
  void retire(Slot<T>& slot, Verdict verdict) noexcept {
    const bool destroy_threw = !destroy_object(slot);
    std::unique_ptr<Core> self;  // declared first, so that the lock is released before it dies
    std::lock_guard lock(mutex_);
    metrics_.count_destruction(verdict, destroy_threw);
    slots_.put_vacant(slot);
    serve_waiters_locked();
    if (slots_.taken() == 0) self = std::move(self_);
  }

  /// @keeps{conserved} Nothing becomes idle once `closed_` is set, so one pass finds every object.
  void close() noexcept {
    {
      std::lock_guard lock(mutex_);
      closed_ = true;
      while (waiters_.any_asleep()) waiters_.wake(waiters_.first(), nullptr);
    }
    std::size_t cursor = 0;
    while (Slot<T>* slot = tend_next(cursor, [](const Slot<T>&, std::size_t) { return true; })) {
      retire(*slot, Verdict::unwanted);
    }
  }

  /// Deletes a closed core: now, or in the retire() of its last loan. The count of taken slots
  /// serves as a reference count, which spares each loan the two atomics of a `shared_ptr`.
  static void delete_after_last_loan(std::unique_ptr<Core> core) noexcept {
    Core& closed = *core;
    std::lock_guard lock(closed.mutex_);
    if (closed.slots_.taken() > 0) closed.self_ = std::move(core);
  }

  Stats stats() const {
    std::lock_guard lock(mutex_);
    Stats stats = metrics_.snapshot(slots_, now(options_));
    stats.waiting = waiters_.size();
    stats.making = making_;
    return stats;
  }

  // ---- For upkeep ----

  /// Takes the next idle slot, from `cursor` on, for which `wanted(slot, idle_count)` is true.
  /// @keeps{exclusive} Upkeep sees only idle slots, and takes one before it touches the object.
  template <class Predicate>
  Slot<T>* tend_next(std::size_t& cursor, Predicate wanted) {
    std::lock_guard lock(mutex_);
    while (cursor < slots_.all().size()) {
      Slot<T>& slot = slots_.all()[cursor++];
      if (slot.state != SlotState::idle || !wanted(slot, slots_.idle())) continue;
      slots_.tend(slot);
      return &slot;
    }
    return nullptr;
  }

  /// Puts a slot from tend_next() back where it was.
  void restore(Slot<T>& slot) noexcept {
    std::unique_lock lock(mutex_);
    if (closed_) {
      lock.unlock();
      retire(slot, Verdict::unwanted);
      return;
    }
    slots_.restore(slot);
    serve_waiters_locked();
  }

  /// Makes one idle object, if the minimum asks for it and the limits allow it. Returns whether it
  /// did, or throws what fill() throws.
  /// @keeps{bounded} Idle objects count against the cap too.
  bool add_idle() {
    std::unique_lock lock(mutex_);
    if (closed_ || slots_.idle() >= options_.min_idle || making_ == max_making_) return false;
    if (slots_.taken() + slots_.idle() >= max_size_) return false;
    Slot<T>& slot = take_vacant_locked(SlotState::tended);
    lock.unlock();
    fill(slot);
    if (!shelve(slot)) retire(slot, Verdict::unwanted);
    return true;
  }

  std::vector<Leak> new_leaks() {
    std::lock_guard lock(mutex_);
    std::vector<Leak> leaks = find_new_leaks(slots_, now(options_), options_.leak_threshold);
    metrics_.totals.leaks += leaks.size();
    return leaks;
  }

  Duration draw_warmup_delay() {
    std::lock_guard lock(mutex_);
    return jitter_.up_to(options_.warmup_jitter);
  }

 private:
  // ---- Taking a slot ----

  /// Most loans find more idle objects than the reserve, which needs no further arithmetic: there
  /// is room, and under hand-off nobody is waiting. Keep this short enough to be inlined.
  Slot<T>* try_lend_spare(const Request& request) {
    const auto lock = lock_with_backoff(mutex_);
    if (closed_ || slots_.idle() <= options_.reserve) return nullptr;
    Slot<T>& slot = slots_.lend_idle();
    ++slot.instant_loans;
    if (is_on(options_.leak_threshold)) note_loan_locked(slot, request);
    return &slot;
  }

  /// The rest of borrow(): the caller may have to make an object, or to wait.
  Slot<T>* borrow_scarce(const Request& request) {
    Deadline deadline;
    std::unique_lock lock(mutex_);
    Slot<T>* slot = try_lend_locked(request);
    if (slot) {
      ++slot->instant_loans;
    } else {
      slot = wait_locked(lock, request, deadline, Place::back);
    }
    lock.unlock();
    return make_usable(slot, request, deadline);
  }

  /// Trades in objects until one passes its checks, or makes one. Call it without the lock.
  /// @keeps{prompt} A new object is lent unchecked, so a check that always fails cannot loop.
  Slot<T>* make_usable(Slot<T>* slot, const Request& request, Deadline deadline) {
    while (slot && slot->object) {
      const Verdict verdict = judge_on_borrow(lifecycle_, options_, *slot, request.validated);
      if (verdict == Verdict::keep) return slot;
      slot = trade_in(*slot, verdict, request, deadline);
    }
    if (slot) fill(*slot);
    return slot;
  }

  /// Destroys an unusable object, and takes another slot ahead of the queue.
  Slot<T>* trade_in(Slot<T>& slot, Verdict verdict, const Request& request, Deadline& deadline) {
    const bool destroy_threw = !destroy_object(slot);
    std::unique_lock lock(mutex_);
    metrics_.count_destruction(verdict, destroy_threw);
    slots_.put_vacant(slot);
    Slot<T>* other = try_lend_locked(request);
    serve_waiters_locked();
    return other ? other : wait_locked(lock, request, deadline, Place::front);
  }

  /// @keeps{prompt} The deadline is fixed once, so losing a race cannot push it back.
  Slot<T>* wait_locked(std::unique_lock<std::mutex>& lock, const Request& request,
                       Deadline& deadline, Place place) {
    if (closed_) throw ClosedError();
    if (!request.timeout) return nullptr;
    const TimePoint began = now(options_);
    Waiter<T> waiter(request);
    // The lock is dropped inside sleep().
    while (waiters_.sleep(lock, waiter, place, deadline.get(*request.timeout))) {
      if (!waiter.slot) waiter.slot = try_lend_locked(request);
      serve_waiters_locked();  // what this waiter could not use may suit one of high priority
      if (waiter.slot || closed_) break;
      place = Place::front;
    }
    metrics_.waits.record(now(options_) - began);
    if (waiter.slot) return waiter.slot;
    if (closed_) throw ClosedError();
    ++metrics_.totals.timeouts;
    throw TimeoutError(describe_timeout_locked(request));
  }

  /// How many callers of this priority could be served right now.
  /// @keeps{bounded} Every object that is not idle sits in a taken slot, and those stop at the cap.
  std::size_t servable_locked(Priority priority) const {
    const std::size_t limit = priority == Priority::high ? max_size_ : max_size_ - options_.reserve;
    if (closed_ || slots_.taken() >= limit) return 0;
    const std::size_t room = limit - slots_.taken();
    const std::size_t ready = std::min(room, slots_.idle());
    return ready + std::min(room - ready, max_making_ - making_);
  }

  Slot<T>* try_lend_locked(const Request& request) {
    return servable_locked(request.priority) > 0 ? &lend_locked(request) : nullptr;
  }

  /// @keeps{reused} A caller gets a vacant slot only when no object is idle.
  Slot<T>& lend_locked(const Request& request) {
    Slot<T>& slot = slots_.idle() > 0 ? slots_.lend_idle() : take_vacant_locked(SlotState::lent);
    if (is_on(options_.leak_threshold)) note_loan_locked(slot, request);
    return slot;
  }

  void note_loan_locked(Slot<T>& slot, const Request& request) {
    slot.loan = {request.where, now(options_)};
  }

  /// The slot comes with a turn to make, which fill() gives back.
  Slot<T>& take_vacant_locked(SlotState state) {
    Slot<T>& slot = slots_.take_vacant(state);
    ++making_;
    return slot;
  }

  std::string describe_timeout_locked(const Request& request) const {
    using std::to_string;
    std::string text = "timed out after " + to_string(request.timeout->count()) +
                       " ms waiting for an object: " + to_string(slots_.taken()) + " of " +
                       to_string(max_size_) + " slots taken, " + to_string(making_) +
                       " being made, " + to_string(waiters_.size()) + " more waiting";
    if (options_.reserve > 0) text += ", " + to_string(options_.reserve) + " reserved";
    if (is_on(options_.leak_threshold)) text += describe_holders(slots_, now(options_));
    return text;
  }

  // ---- Making and destroying, without the lock ----

  /// Makes the object of a slot that was vacant.
  /// @keeps{owned} A slot holds only what `make` returned, and null counts as a failure.
  /// @keeps{conserved} A slot that cannot be filled is freed, and offered to the next waiter.
  void fill(Slot<T>& slot) {
    try {
      slot.object = lifecycle_.make();
      if (!slot.object) throw std::runtime_error("make returned no object");
    } catch (...) {
      std::lock_guard lock(mutex_);
      --making_;
      ++metrics_.totals.creation_failures;
      slots_.put_vacant(slot);
      serve_waiters_locked();
      throw;
    }
    std::lock_guard lock(mutex_);
    --making_;
    ++metrics_.totals.creations;
    slot.made_at = now(options_);
    slot.expires_at = *slot.made_at + draw_lifetime(options_, jitter_);
    serve_waiters_locked();  // one may have waited only for its turn to make
  }

  /// Returns false if the `destroy` hook threw. The object is gone either way.
  bool destroy_object(Slot<T>& slot) noexcept {
    const bool completed = completes(lifecycle_.destroy, *slot.object);
    slot.object = nullptr;
    return completed;
  }

  // ---- Freeing a slot ----

  /// Makes a taken slot idle. Returns false, and leaves it taken, if the pool is closed.
  /// @keeps{conserved} It looks at `closed_` and shelves under one lock, so close() misses nothing.
  bool shelve(Slot<T>& slot) noexcept {
    start_idling(options_, slot);
    std::lock_guard lock(mutex_);
    if (closed_) return false;
    slots_.put_idle(slot);
    if (waiters_.any_asleep()) serve_waiters_locked();
    return true;
  }

  /// The waiter policy. Hand-off takes the slot on the waiter's behalf, so a newcomer finds none.
  /// Barging leaves it free, and wakes no more waiters than there are slots to race for.
  /// @keeps{prompt} Every change that could let a waiter go on ends with this call.
  void serve_waiters_locked() {
    while (waiters_.any_asleep()) {
      Waiter<T>& waiter = waiters_.first();
      if (servable_locked(waiter.request.priority) <= waiters_.racing()) return;
      const bool hand_off = options_.waiter_policy == WaiterPolicy::fifo;
      waiters_.wake(waiter, hand_off ? &lend_locked(waiter.request) : nullptr);
    }
  }

  const Lifecycle<T> lifecycle_;
  const Options options_;
  const std::size_t max_size_;
  const std::size_t max_making_;
  const bool judges_on_borrow_;
  const bool judges_on_return_;

  alignas(cache_line) mutable std::mutex mutex_;  // guards everything below
  Slots<T> slots_;  // first, so that its idle list shares the mutex's cache line
  bool closed_ = false;
  std::size_t making_ = 0;
  Waiters<T> waiters_;
  Metrics metrics_;
  Jitter jitter_;
  std::unique_ptr<Core> self_;  // set once the pool is gone, while loans are still out
};

}  // namespace poolbook::detail
