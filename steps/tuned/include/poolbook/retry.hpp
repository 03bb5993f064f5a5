/// @file
/// One more try, for an object that died between its check and its use.
#pragma once

#include <functional>
#include <source_location>

#include "lease.hpp"
#include "options.hpp"

namespace poolbook {

/// The type of ::poolbook::idempotent.
struct Idempotent {
  explicit Idempotent() = default;
};

/// The caller's word that running an operation twice does no more than running it once.
inline constexpr Idempotent idempotent{};

/// Runs `operation` on a borrowed object, and returns a copy of its result.
///
/// A throw of `Error` means that the object is broken. It is discarded, and the operation runs once
/// more on another. That one is validated whatever the options say, since objects seldom die alone.
/// A second `Error`, or any other exception, reaches the caller. Each try may wait for `timeout`.
template <class Error, class T, class Operation>
auto retry_once(Idempotent, Pool<T>& pool, Timeout timeout, Operation&& operation,
                std::source_location where = std::source_location::current()) {
  Lease<T> lease = pool.acquire(timeout, Priority::normal, where);
  try {
    return std::invoke(operation, *lease);
  } catch (const Error&) {
    lease.discard();
  }
  lease = pool.acquire_validated(timeout, Priority::normal, where);
  try {
    return std::invoke(operation, *lease);
  } catch (const Error&) {
    lease.discard();
    throw;
  }
}

}  // namespace poolbook
