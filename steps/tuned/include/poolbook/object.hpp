/// @file
/// A base class that lets `poolbook check` watch, fail and stall the making of a pool's objects.
#pragma once

#ifdef POOLBOOK_CHECKING
/// @cond
extern "C" {
void poolbook_object_made(const void* object);
void poolbook_object_copied();
void poolbook_object_destroyed(const void* object);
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

}  // namespace poolbook
