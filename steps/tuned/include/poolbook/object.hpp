/// @file
/// A base class that lets `poolbook check` watch, fail and stall the making of a pool's objects.
#pragma once

#ifdef POOLBOOK_CHECKING
/// @cond
extern "C" {
void poolbook_object_made(const void* object);
void poolbook_object_copied();
void poolbook_object_destroyed(const void* object);
bool poolbook_object_pinged(const void* object);
}
/// @endcond
#endif

namespace poolbook {

/// Write `struct Connection : poolbook::Object`. Outside the checker it is empty, and does nothing.
struct Object {
#ifdef POOLBOOK_CHECKING
  Object() { poolbook_object_made(this); }
  Object(const Object& /*other*/) noexcept { poolbook_object_copied(); }
  Object& operator=(const Object& /*other*/) noexcept = default;
  ~Object() { poolbook_object_destroyed(this); }
#endif
};

/// Stands for a health check: whether `object` still works. Outside the checker it always does.
inline bool ping([[maybe_unused]] const Object& object) {
#ifdef POOLBOOK_CHECKING
  return poolbook_object_pinged(&object);
#else
  return true;
#endif
}

/// The same, through a pointer of any kind.
template <class Pointer>
auto ping(const Pointer& object) -> decltype(ping(static_cast<const Object&>(*object))) {
  return ping(static_cast<const Object&>(*object));
}

}  // namespace poolbook
