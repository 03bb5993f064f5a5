/// @file
/// What leak detection reports.
#pragma once

#include <chrono>
#include <source_location>
#include <string>

#include "clock.hpp"

namespace poolbook {

/// A loan that has not come back.
struct Leak {
  std::source_location where;  ///< The call that borrowed the object.
  Duration age;                ///< How long ago that call got its slot.
};

/// Describes a loan as `page.cpp:42 for 1500 ms`.
inline std::string to_string(const Leak& leak) {
  const auto age = std::chrono::duration_cast<std::chrono::milliseconds>(leak.age);
  return std::string(leak.where.file_name()) + ":" + std::to_string(leak.where.line()) + " for " +
         std::to_string(age.count()) + " ms";
}

}  // namespace poolbook
