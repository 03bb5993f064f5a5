/// @file
/// Calls to the optional hooks, with every throw turned into a result.
#pragma once

#include <functional>

namespace poolbook::detail {

/// Whether the object passes a check. An unset check passes, and one that throws fails.
template <class T>
bool passes(const std::function<bool(T&)>& check, T& object) noexcept {
  try {
    return !check || check(object);
  } catch (...) {
    return false;
  }
}

/// Runs a hook if it is set. Returns false if it throws.
template <class T>
bool completes(const std::function<void(T&)>& hook, T& object) noexcept {
  try {
    if (hook) hook(object);
    return true;
  } catch (...) {
    return false;
  }
}

}  // namespace poolbook::detail
