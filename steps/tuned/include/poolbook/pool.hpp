/// @file
/// The tuned pool: step 4, plus the policies that a service needs. Include only this header.
#pragma once

#include <chrono>
#include <concepts>
#include <cstddef>
#include <memory>
#include <source_location>
#include <stop_token>
#include <tuple>
#include <utility>

#include "detail/core.hpp"
#include "detail/loans.hpp"
#include "detail/option_rules.hpp"
#include "detail/upkeep.hpp"
#include "detail/upkeep_thread.hpp"
#include "errors.hpp"
#include "lease.hpp"
#include "lifecycle.hpp"
#include "options.hpp"
#include "retry.hpp"
#include "stats.hpp"

namespace poolbook {

/// Lends at most `max_size` objects, to any number of threads, under the policies in Options.
///
/// Not promised: an object can die just after its check (see retry_once()), and a timeout limits
/// only the wait for a slot, so a hook that can hang needs a timeout of its own.
template <class T>
class Pool {
 public:
  using Lifecycle = poolbook::Lifecycle<T>;  ///< What the pool does to its objects.
  using Lease = poolbook::Lease<T>;          ///< One loan.
  using Options = poolbook::Options;         ///< The pool's policies.
  using Stats = poolbook::Stats;             ///< The pool's metrics.

  /// Makes no object itself. Throws std::invalid_argument, naming the cause, if an argument is out
  /// of range or two of them contradict each other.
  Pool(Lifecycle lifecycle, std::size_t max_size, Options options = {}) {
    detail::check_options(lifecycle, max_size, options);
    const bool threaded = options.background_upkeep && detail::needs_upkeep(options);
    upkeep_ = std::make_shared<detail::Upkeep<T>>(
        std::make_unique<detail::Core<T>>(std::move(lifecycle), max_size, std::move(options)));
    core_ = &upkeep_->core();
    if (!threaded) return;
    upkeep_thread_ =
        std::make_unique<detail::UpkeepThread>([upkeep = upkeep_] { return upkeep->run_round(); });
  }

  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  /// Closes the pool and waits for its thread. Leases may still be out, but no other call on the
  /// pool may be running: close() first, and let the waiters leave. The one exception is the round
  /// of upkeep whose `on_leak` is destroying the pool.
  ~Pool() {
    close();
    upkeep_->dismiss();
    // The child of a fork() has no thread to wait for.
    if (core_->forks() > 0) std::ignore = upkeep_thread_.release();
  }

  /// Lends an object. A `timeout` of zero or less tries once. Throws TimeoutError, ClosedError,
  /// what `make` throws, or std::runtime_error if `make` returns null.
  [[nodiscard, gnu::always_inline]] Lease acquire(
      Timeout timeout, Priority priority = Priority::normal,
      std::source_location where = std::source_location::current()) {
    return borrow({.priority = priority, .where = where, .timeout = timeout});
  }

  /// The same. A pointer to acquire() may name this signature.
  template <std::same_as<std::chrono::milliseconds> Milliseconds>
  [[nodiscard, gnu::always_inline]] Lease acquire(
      Milliseconds timeout, Priority priority = Priority::normal,
      std::source_location where = std::source_location::current()) {
    return borrow({.priority = priority, .where = where, .timeout = timeout});
  }

  /// As acquire(), but a request to stop ends the wait with a StoppedError. A caller that need not
  /// wait is served all the same.
  template <std::same_as<std::stop_token> Token>  // a template, so that `{}` never means a token
  [[nodiscard]] Lease acquire(Timeout timeout, const Token& stop,
                              Priority priority = Priority::normal,
                              std::source_location where = std::source_location::current()) {
    if (Lease lease = try_acquire(priority, where)) return lease;
    detail::Interruption interruption;
    const std::stop_callback on_stop(stop, [&] { core_->interrupt(interruption); });
    return borrow(
        {.priority = priority, .where = where, .timeout = timeout, .interruption = &interruption});
  }

  /// As above, with no timeout.
  template <std::same_as<std::stop_token> Token>
  [[nodiscard]] Lease acquire(const Token& stop, Priority priority = Priority::normal,
                              std::source_location where = std::source_location::current()) {
    return acquire(Timeout::max(), stop, priority, where);
  }

  /// As acquire(), but a used object must pass both checks, whatever the options say.
  [[nodiscard]] Lease acquire_validated(
      Timeout timeout, Priority priority = Priority::normal,
      std::source_location where = std::source_location::current()) {
    return borrow({.priority = priority, .validated = true, .where = where, .timeout = timeout});
  }

  /// As acquire(), but returns an empty lease where that would wait. It may still run `make`.
  [[nodiscard]] Lease try_acquire(Priority priority = Priority::normal,
                                  std::source_location where = std::source_location::current()) {
    return borrow({.priority = priority, .waits = false, .where = where});
  }

  /// Runs one round of upkeep: reports leaks, evicts, sweeps, and refills to the minimum. Returns
  /// the time until the next round is due. It never sleeps, and does nothing while another round is
  /// running.
  Duration maintain() noexcept { return std::shared_ptr(upkeep_)->run_round(); }

  /// Stops lending, wakes every waiter with a ClosedError, and destroys the idle objects. An object
  /// that is out, or on its way out, is destroyed on its return. Closing twice is harmless.
  void close() noexcept { core_->close(); }

  /// Takes a consistent snapshot. The ages make it linear in the number of objects.
  [[nodiscard]] Stats stats() const { return core_->stats(); }

 private:
  [[gnu::always_inline]] Lease borrow(const detail::Request& request) {
    detail::Core<T>& core = *core_;  // or it is read again after each hook
    return Lease(&core, detail::borrow(core, request));
  }

  detail::Core<T>* core_;
  std::shared_ptr<detail::Upkeep<T>> upkeep_;  // keeps core_ alive
  std::unique_ptr<detail::UpkeepThread> upkeep_thread_;
};

}  // namespace poolbook
