/// @file
/// The tuned pool: step 4, plus the policies that a service needs. Include only this header.
#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <source_location>
#include <utility>

#include "detail/core.hpp"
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
    core_ = std::make_unique<detail::Core<T>>(std::move(lifecycle), max_size, std::move(options));
    upkeep_.emplace(*core_);
    if (threaded) upkeep_thread_.emplace([this] { return maintain(); });
  }

  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  /// Closes the pool and waits for its thread. Leases may still be out, but no other call on the
  /// pool may be running: close() first, and let the waiters leave.
  ~Pool() {
    close();
    upkeep_thread_.reset();
    detail::Core<T>::delete_after_last_loan(std::move(core_));
  }

  /// Lends an object. A `timeout` of zero or less tries once. Throws TimeoutError, ClosedError,
  /// what `make` throws, or std::runtime_error if `make` returns null.
  [[nodiscard]] Lease acquire(std::chrono::milliseconds timeout,
                              Priority priority = Priority::normal,
                              std::source_location where = std::source_location::current()) {
    return borrow({.priority = priority, .where = where, .timeout = timeout});
  }

  /// As acquire(), but a used object must pass both checks, whatever the options say.
  [[nodiscard]] Lease acquire_validated(
      std::chrono::milliseconds timeout, Priority priority = Priority::normal,
      std::source_location where = std::source_location::current()) {
    return borrow({.priority = priority, .where = where, .timeout = timeout, .validated = true});
  }

  /// As acquire(), but returns an empty lease where that would wait. It may still run `make`.
  [[nodiscard]] Lease try_acquire(Priority priority = Priority::normal,
                                  std::source_location where = std::source_location::current()) {
    return borrow({.priority = priority, .where = where});
  }

  /// Runs one round of upkeep: reports leaks, evicts, sweeps, and refills to the minimum. Returns
  /// the time until the next round is due. It never sleeps, and does nothing while another round is
  /// running.
  Duration maintain() noexcept { return upkeep_->run_round(); }

  /// Stops lending, wakes every waiter with a ClosedError, and destroys the idle objects. An object
  /// that is out, or on its way out, is destroyed on its return. Closing twice is harmless.
  void close() noexcept { core_->close(); }

  /// Takes a consistent snapshot. The ages make it linear in the number of objects.
  [[nodiscard]] Stats stats() const { return core_->stats(); }

 private:
  Lease borrow(const detail::Request& request) {
    return Lease(core_.get(), core_->borrow(request));
  }

  std::unique_ptr<detail::Core<T>> core_;
  std::optional<detail::Upkeep<T>> upkeep_;
  std::optional<detail::UpkeepThread> upkeep_thread_;
};

}  // namespace poolbook
