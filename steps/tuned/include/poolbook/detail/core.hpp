/// @file
/// The tuned pool's one lock, and every move that a slot makes under it.
#pragma once

#include <pthread.h>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <memory>
#include <mutex>
#include <new>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

#include "../errors.hpp"
#include "../lifecycle.hpp"
#include "../options.hpp"
#include "../stats.hpp"
#include "aging.hpp"
#include "backoff.hpp"
#include "fork_guard.hpp"
#include "hooks.hpp"
#include "jitter.hpp"
#include "lanes.hpp"
#include "leak_detection.hpp"
#include "loan_clock.hpp"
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
///
/// Most loans go round the lock, through the lanes. A parked slot still counts as taken, so
/// whatever needs true counts calls gather_locked() first. The lanes are shut while anybody sleeps.
template <class T>
class Core {
 public:
  Core(Lifecycle<T> lifecycle, std::size_t max_size, Options options)
      : lifecycle_(std::move(lifecycle)),
        options_(std::move(options)),
        max_size_(max_size),
        max_making_(options_.max_making == 0 ? max_size : options_.max_making),
        plain_(is_plain(lifecycle_, options_)),
        clock_(options_),
        lanes_(max_size),
        slots_(options_.idle_order),
        jitter_(options_.seed) {}

  const Lifecycle<T>& lifecycle() const { return lifecycle_; }
  const Options& options() const { return options_; }
  const LoanClock& clock() const { return clock_; }
  bool plain() const { return plain_; }  ///< See is_plain().
  Lanes& lanes() { return lanes_; }

  /// How many calls of fork() lie between the process that made the pool and this one.
  unsigned forks() const { return forks_; }

  // ---- For a loan ----

  /// Takes an idle slot from the list, if there is room even with every parked slot counted as
  /// taken. The lanes stay open, or one thread's miss would make all the others miss.
  [[gnu::noinline]] Slot<T>* try_lend_spare() {
    const auto lock = lock_with_backoff(mutex_);
    const bool spare = !closed_ && slots_.idle() > 0 && slots_.taken() < limit(Priority::normal);
    return spare ? &slots_.lend_idle() : nullptr;
  }

  /// Takes a slot, which may be vacant. Null if there is none, and the request may not wait.
  Slot<T>* lend_or_wait(const Request& request, Deadline& deadline) {
    std::unique_lock lock(mutex_);
    Slot<T>* slot = try_lend_locked(request);
    if (!slot) return wait_locked(lock, request, deadline, Place::back);
    slot->loan.count_instant();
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

  /// Makes the object of a slot that was vacant.
  /// @keeps{owned} A slot holds only what `make` returned, and null counts as a failure.
  /// @keeps{conserved} A slot that cannot be filled is freed, and offered to the next waiter.
  void fill(Slot<T>& slot) {
    try {
      slot.object = lifecycle_.make();
      if (!slot.object) throw std::runtime_error("make returned no object");
    } catch (...) {
      std::lock_guard lock(mutex_);
      ++metrics_.totals.creation_failures;
      abandon_making_locked(slot);
      throw;
    }
    std::lock_guard lock(mutex_);
    --making_;
    ++metrics_.totals.creations;
    slot.made_at = now(options_);
    slot.expires_at = draw_expiry(options_, jitter_, *slot.made_at);
    serve_waiters_locked();  // one may have waited only for its turn to make
  }

  /// Makes a taken slot idle, or retires it if the pool is closed.
  /// @keeps{conserved} It looks at `closed_` and shelves under one lock, so close() misses nothing.
  void shelve(Slot<T>& slot) noexcept {
    std::unique_lock lock(mutex_);
    if (closed_) {
      lock.unlock();
      return retire(slot, Verdict::unwanted);
    }
    if (lanes_may_open_locked()) lanes_.open(to_idle_list());
    slots_.put_idle(slot);
    if (waiters_.any_asleep()) serve_waiters_locked();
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

  // ---- For the pool ----

  /// Ends the wait of the request that carries `interruption`, now or when it begins.
  void interrupt(Interruption& interruption) {
    std::lock_guard lock(mutex_);
    interruption.requested = true;
    if (interruption.sleeper) interruption.sleeper->notify_one();
  }

  /// @keeps{conserved} Nothing becomes idle once `closed_` is set, so one pass finds every object.
  void close() noexcept {
    {
      std::lock_guard lock(mutex_);
      closed_ = true;
      gather_locked();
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

  Stats stats() {
    std::lock_guard lock(mutex_);
    gather_locked();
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
    gather_locked();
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
    gather_locked();
    if (closed_ || slots_.idle() >= options_.min_idle || making_ == max_making_) return false;
    if (slots_.taken() + slots_.idle() >= max_size_) return false;
    Slot<T>& slot = take_vacant_locked(SlotState::tended);
    lock.unlock();
    fill(slot);
    slot.idle_since = clock_.on_return();
    shelve(slot);
    return true;
  }

  /// The next loan, from `cursor` on, that has newly reached the leak threshold.
  std::optional<Leak> next_leak(std::size_t& cursor) {
    std::lock_guard lock(mutex_);
    const TimePoint time = now(options_);
    std::optional<Leak> leak;
    while (!leak && cursor < slots_.all().size()) {
      leak = slots_.all()[cursor++].loan.new_leak(time, options_.leak_threshold);
    }
    if (leak) ++metrics_.totals.leaks;
    return leak;
  }

  Duration draw_warmup_delay() {
    std::lock_guard lock(mutex_);
    return jitter_.up_to(options_.warmup_jitter);
  }

 private:
  // ---- Taking a slot ----

  /// @keeps{prompt} The deadline is fixed once, so losing a race cannot push it back.
  Slot<T>* wait_locked(std::unique_lock<std::mutex>& lock, const Request& request,
                       Deadline& deadline, Place place) {
    if (closed_) throw ClosedError();
    if (!request.waits) return nullptr;
    const TimePoint began = now(options_);
    Waiter<T> waiter(request);
    try {
      // The lock is dropped inside sleep().
      while (waiters_.sleep(lock, waiter, place, deadline.get(request.timeout))) {
        if (!waiter.slot) waiter.slot = try_lend_locked(request);
        serve_waiters_locked();  // what this waiter could not use may suit one of high priority
        if (waiter.slot || closed_) break;
        place = Place::front;
      }
    } catch (...) {
      pass_on(lock, waiter.slot);
      throw;
    }
    metrics_.waits.record(now(options_) - began);
    if (waiter.slot) return waiter.slot;
    if (closed_) throw ClosedError();
    if (waiter.interruption.requested) throw StoppedError();
    ++metrics_.totals.timeouts;
    throw TimeoutError(describe_timeout_locked(request));
  }

  /// For a waiter that unwinds, cancelled or out of memory. It may leave the lock released.
  /// @keeps{conserved} The wakeup that it had, and any slot that came with it, go to the next.
  void pass_on(std::unique_lock<std::mutex>& lock, Slot<T>* slot) noexcept {
    if (slot && slot->object) {
      slot->loan.end();
      lock.unlock();
      shelve(*slot);
    } else if (slot) {
      abandon_making_locked(*slot);
    } else {
      serve_waiters_locked();
    }
  }

  /// How many slots may be taken before a caller of this priority has to wait.
  std::size_t limit(Priority priority) const {
    return priority == Priority::high ? max_size_ : max_size_ - options_.reserve;
  }

  /// How many callers of this priority could be served right now.
  /// @keeps{bounded} Every object that is not idle sits in a taken slot, and those stop at the cap.
  std::size_t servable_locked(Priority priority) const {
    if (closed_ || slots_.taken() >= limit(priority)) return 0;
    const std::size_t room = limit(priority) - slots_.taken();
    const std::size_t ready = std::min(room, slots_.idle());
    return ready + std::min(room - ready, max_making_ - making_);
  }

  /// @keeps{prompt} Nobody sleeps, or makes an object, before the lanes are emptied and shut.
  Slot<T>* try_lend_locked(const Request& request) {
    gather_locked();
    return servable_locked(request.priority) > 0 ? &lend_locked(request) : nullptr;
  }

  /// @keeps{reused} A caller gets a vacant slot only when no object is idle.
  Slot<T>& lend_locked(const Request& request) {
    Slot<T>& slot = slots_.idle() > 0 ? slots_.lend_idle() : take_vacant_locked(SlotState::lent);
    if (is_on(options_.leak_threshold)) slot.loan.begin(request.where, clock_.on_borrow());
    return slot;
  }

  /// The slot comes with a turn to make, which fill() gives back.
  Slot<T>& take_vacant_locked(SlotState state) {
    Slot<T>& slot = slots_.take_vacant(state);
    ++making_;
    return slot;
  }

  void abandon_making_locked(Slot<T>& slot) {
    --making_;
    slots_.put_vacant(slot);
    serve_waiters_locked();
  }

  std::string describe_timeout_locked(const Request& request) const {
    using std::to_string;
    const auto timeout = std::chrono::round<std::chrono::milliseconds>(saturate(request.timeout));
    std::string text = "timed out after " + to_string(timeout.count()) +
                       " ms waiting for an object: " + to_string(slots_.taken()) + " of " +
                       to_string(max_size_) + " slots taken, " + to_string(making_) +
                       " being made, " + to_string(waiters_.size()) + " more waiting";
    if (options_.reserve > 0) text += ", " + to_string(options_.reserve) + " reserved";
    if (is_on(options_.leak_threshold)) text += describe_holders(slots_, now(options_));
    return text;
  }

  // ---- Freeing a slot ----

  /// Returns false if the `destroy` hook threw. The object is gone either way, so a request to
  /// cancel the thread has to wait.
  bool destroy_object(Slot<T>& slot) noexcept {
    int cancel_state = 0;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    const bool completed = completes(lifecycle_.destroy, *slot.object);
    slot.object = nullptr;
    pthread_setcancelstate(cancel_state, &cancel_state);
    return completed;
  }

  /// Whether any caller at all may have any slot that is parked from now on.
  bool lanes_may_open_locked() const {
    return options_.idle_order == IdleOrder::lifo && !waiters_.any_asleep() &&
           slots_.taken() <= limit(Priority::normal);
  }

  /// Moves every parked slot to the idle list, and shuts the lanes. The next shelve() opens them.
  void gather_locked() { lanes_.shut(to_idle_list()); }

  auto to_idle_list() {
    return [this](Link& slot) { slots_.put_idle(static_cast<Slot<T>&>(slot)); };
  }

  /// The waiter policy. Hand-off takes the slot on the waiter's behalf, so a newcomer finds none.
  /// Barging leaves it free, and wakes no more waiters than there are slots to race for.
  /// @keeps{prompt} Every change that could let a waiter go on ends with this call.
  void serve_waiters_locked() noexcept {
    while (waiters_.any_asleep()) {
      Waiter<T>& waiter = waiters_.first();
      if (servable_locked(waiter.request.priority) <= waiters_.racing()) return;
      const bool hand_off = options_.waiter_policy == WaiterPolicy::fifo;
      try {
        waiters_.wake(waiter, hand_off ? &lend_locked(waiter.request) : nullptr);
      } catch (const std::bad_alloc&) {
        waiters_.wake(waiter, nullptr);  // it tries for itself, and any failure is its own
      }
    }
  }

  const Lifecycle<T> lifecycle_;
  const Options options_;
  const std::size_t max_size_;
  const std::size_t max_making_;
  const bool plain_;
  const LoanClock clock_;
  Lanes lanes_;
  unsigned forks_ = 0;  // changes only while the process has one thread

  alignas(cache_line) std::mutex mutex_;  // guards everything below
  Slots<T> slots_;  // first, so that its idle list shares the mutex's cache line
  bool closed_ = false;
  std::size_t making_ = 0;
  Waiters<T> waiters_;
  Metrics metrics_;
  Jitter jitter_;
  std::unique_ptr<Core> self_;  // set once the pool is gone, while loans are still out

  ForkGuard fork_guard_{mutex_, [this] {
                          waiters_.forget_all();
                          ++forks_;
                        }};
};

}  // namespace poolbook::detail
