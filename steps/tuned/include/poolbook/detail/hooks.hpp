/// @file
/// Calls to the optional hooks, with every throw turned into a result.
#pragma once

#include <exception>
#include <functional>

namespace poolbook::detail {

/// Whether the object passes a check. An unset check passes, and one that throws fails.
/// Only the unwinding of a cancelled thread gets out, since stopping that would end the process.
template <class T>
[[gnu::always_inline]] inline bool passes(const std::function<bool(T&)>& check, T& object) {
  try {
    if (check) [[likely]]
      return check(object);
    return true;
  } catch (...) {
    if (!std::current_exception()) throw;  // it is not a C++ exception
    return false;
  }
}

/// Runs a hook if it is set. Returns false if it throws.
template <class T>
[[gnu::always_inline]] inline bool completes(const std::function<void(T&)>& hook,
                                             T& object) noexcept {
  try {
    if (hook) [[likely]]
      hook(object);
    return true;
  } catch (...) {
    return false;
  }
}

}  // namespace poolbook::detail
