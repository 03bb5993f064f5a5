/// @file
/// The hooks through which the tuned pool handles its objects.
#pragma once

#include <functional>
#include <memory>

namespace poolbook {

/// What a pool does to its objects. Only `make` is required.
///
/// No hook runs under the pool's lock, so each may be slow, throw, or call back into the pool.
/// Hooks run at once on different objects, and for as long as any lease lives.
template <class T>
struct Lifecycle {
  // Each `{}` lets a caller leave the hook out without a warning. `= nullptr` can crash GCC 12.

  /// Makes an object. A throw or a null result is a failure.
  std::function<std::unique_ptr<T>()> make{};

  /// The active check, such as a ping. False or a throw: the object is destroyed.
  std::function<bool(T&)> validate{};

  /// Wipes a borrower's state on return. A throw: the object is destroyed.
  std::function<void(T&)> reset{};

  /// Runs just before the object's destructor. A throw is counted, and the destructor still runs.
  std::function<void(T&)> destroy{};

  /// The passive check: local and cheap, such as "the socket is open". Fails as `validate` does.
  std::function<bool(T&)> looks_alive{};
};

}  // namespace poolbook
