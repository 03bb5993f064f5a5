/// @file
/// Reads a pool's members through its debug information. They explain a verdict, and never decide
/// one.
#pragma once

#include <elfutils/libdw.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "protocol/event.hpp"

namespace poolbook::check {

/// One member, as it is now.
struct Variable {
  std::string name;               ///< With the way to it: `state_->total`.
  std::uintptr_t address;         ///< Where it is.
  std::size_t size;               ///< In bytes.
  std::string value = {};         ///< "3", "true", "size 2" or "#1". Empty if it has none to show.
  std::vector<int> objects = {};  ///< For a list of nothing but pooled objects: their numbers.
  protocol::Sort sort = protocol::Sort::pointer;  ///< What it holds.
  long long number = 0;                           ///< Its value, or its size.
};

/// The members of a pool's class.
class Variables {
 public:
  /// For the class that the global `poolbook_pool_type` points to.
  explicit Variables(Dwarf* dwarf);
  /// The members of the pool at `address`, those of its own structs and pointees included.
  std::vector<Variable> read(std::uintptr_t address) const;

  /// How to read one member. Only variables.cpp looks inside.
  struct Layout {
    /// What it is.
    enum class Shape {
      opaque,
      whole,
      natural,
      boolean,
      choice,
      pointer,
      record,
      vector,
      deque,
      list,
      chain,
      counted
    };

    std::string name = {};        ///< In its class.
    std::size_t offset = 0;       ///< In its class.
    std::size_t size = 0;         ///< In bytes.
    Shape shape = Shape::opaque;  ///< What it is.
    std::size_t field = 0;  ///< Where in it the value, the count or the first element is noted.
    std::size_t width = 0;  ///< The size of that value, or of an element.
    std::vector<Layout> members = {};  ///< Its own, or those of what it points to.
  };

 private:
  Layout pool_;
};

}  // namespace poolbook::check
