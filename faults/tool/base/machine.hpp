/// @file
/// Faults of the machine. They say nothing about a pool, so none may become a verdict or a mark.
#pragma once

#include <exception>

#include "protocol/results.hpp"

namespace poolbook {

/// There is no verdict because of the machine: a full disk, a damaged cache, a killed process.
class MachineFault : public NoVerdict {
 public:
  using NoVerdict::NoVerdict;
};

/// Whether `error` is no fault of the pool. Only a plain NoVerdict blames the pool, so an error
/// that nobody foresaw costs nobody a mark.
inline bool is_machine_fault(const std::exception& error) {
  return dynamic_cast<const NoVerdict*>(&error) == nullptr ||
         dynamic_cast<const MachineFault*>(&error) != nullptr;
}

/// What `attempt` returns. After a fault of the machine it is called a second time.
auto with_second_try(const auto& attempt) {
  try {
    return attempt();
  } catch (const std::exception& error) {
    if (!is_machine_fault(error)) throw;
  }
  return attempt();
}

}  // namespace poolbook
