/// @file
/// Finds the simulator's state for a mutex, a condition variable or a semaphore.
#pragma once

#include <cstdint>
#include <cstring>
#include <deque>

#include "sim/memory.hpp"
#include "sim/world.hpp"

namespace poolbook::sim {

/// The record for `object`. Its number is kept in the object's first bytes, where every initialiser
/// leaves a zero, so a new object at an old address gets a new record.
template <class Record>
Record& attached(std::deque<Record>& records, void* object) {
  memory::touch(object, 1, races::kRead);
  std::uint32_t number = 0;
  std::memcpy(&number, object, sizeof number);
  const auto known = [&] {
    return number <= records.size() && records[number - 1].address == object;
  };
  // Only a watched run gets fresh statics. In any other, the number may be from an earlier run.
  if (number == 0 || (!world->watched() && !known())) {
    records.emplace_back().address = object;
    number = static_cast<std::uint32_t>(records.size());
    std::memcpy(object, &number, sizeof number);
  }
  if (!known()) stop(Rule::uninitialised);
  return records[number - 1];
}

/// Makes `object` a new one or, with `fill` other than zero, one that must not be used.
template <class Object>
int wipe(Object* object, int fill = 0) {
  memory::touch(object, sizeof *object, races::kWrite);
  std::memset(static_cast<void*>(object), fill, sizeof *object);
  return 0;
}

/// For wipe().
inline constexpr int kDestroyed = 0xDD;

}  // namespace poolbook::sim
