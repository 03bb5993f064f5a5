/// @file
/// The adapter for an interview's singleton, `Config`.
#pragma once

#include <poolbook/object.hpp>

#include "check/plugin.hpp"

/// @cond
// What the name finds when the file defines none.
namespace poolbook::check::no_singleton {
struct Config {};
}  // namespace poolbook::check::no_singleton
using namespace poolbook::check::no_singleton;

namespace poolbook::check {

template <class>
using Singleton = ::Config;

inline const void* as_object(const poolbook::Object& object) { return &object; }
inline const void* as_object(const poolbook::Object* object) { return object; }
template <class Pointer>
auto as_object(const Pointer& pointer) -> decltype(as_object(pointer.operator->())) {
  return as_object(pointer.get());
}

template <class S>
struct SingletonAdapter final : Adapter {
  Handle* acquire(long long /*milliseconds*/) override { return nullptr; }
  const void* instance() override { return as_object(S::instance()); }
};

template <class S>
auto create_singleton(const Hooks& /*hooks*/, std::size_t /*cap*/, const Tuning& /*tuning*/) {
  constexpr bool fits = requires { as_object(S::instance()); };
  static_assert(fits, "poolbook: its Config is not as the question asks");
  Adapter* adapter = nullptr;
  if constexpr (fits) adapter = new SingletonAdapter<S>;
  return adapter;
}

}  // namespace poolbook::check
/// @endcond
