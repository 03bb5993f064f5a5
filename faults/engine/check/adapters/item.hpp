/// @file
/// What an adapter may use to fill a pool. It is included before the author's files.
#pragma once

#include <poolbook/object.hpp>

/// Counts up from 1 in each run.
extern "C" int poolbook_serial();

namespace poolbook {

/// A number that no other object has, for a constructor that wants an id.
inline int serial() { return poolbook_serial(); }

/// The `T` for a pool that is a template. It takes any arguments, and is always in good health.
struct Item : Object {
  /// @cond
  Item() = default;
  template <class First, class... Rest>
    requires(!__is_base_of(Item, First))
  explicit Item(const First& /*first*/, const Rest&... /*rest*/) {}

  bool operator==(const Item& other) const { return id == other.id; }
  void reset() {}
  void clear() {}
  bool valid() const { return true; }
  bool is_valid() const { return true; }
  bool isValid() const { return true; }

  long id = serial();
  long room[3] = {};  // a pool may keep its links in an idle object's memory
  /// @endcond
};

/// @cond
// Instantiates a template of the author's, whichever of the usual parameters it has.
inline constexpr int kTemplateCap = 4;
template <template <class...> class Pool>
auto instance(long) -> Pool<Item>*;
template <template <class, auto, class...> class Pool>
auto instance(int) -> Pool<Item, kTemplateCap>*;
template <template <auto> class Pool>
auto instance(int) -> Pool<kTemplateCap>*;
/// @endcond

}  // namespace poolbook
