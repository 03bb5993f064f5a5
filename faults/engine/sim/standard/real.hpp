/// @file
/// The real standard names that the simulated ones build on, saved before any is renamed.
#pragma once

#include <mutex>
#include <shared_mutex>

namespace poolbook::sim::real {

template <class Mutex>
using UniqueLock = std::unique_lock<Mutex>;

template <class Mutex>
using SharedLock = std::shared_lock<Mutex>;

template <class Guard>
auto* mutex_of(const Guard& guard) {
  return guard.mutex();
}

}  // namespace poolbook::sim::real
