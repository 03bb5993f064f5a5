/// @file
/// How a loan takes the lock when another thread has it.
#pragma once

#include <atomic>
#include <mutex>

namespace poolbook::detail {

/// Locks a mutex that was busy a moment ago.
///
/// The lock is held for nanoseconds, and sleeping on it costs both threads a system call. Trying
/// again at once is no better: each try pulls the cache line away from the holder. So this pauses
/// without touching memory, for a few microseconds in all, and only then sleeps.
inline void back_off_then_lock(std::mutex& mutex) {
  for (int pause = 1024; pause <= 4096; pause *= 2) {
    // The fence emits no instruction. It only keeps the compiler from dropping the loop.
    for (int i = 0; i < pause; ++i) std::atomic_signal_fence(std::memory_order_seq_cst);
    if (mutex.try_lock()) return;
  }
  mutex.lock();
}

/// Takes the lock for a new loan. A borrower can afford to stand back, since it holds nothing yet.
inline std::lock_guard<std::mutex> lock_with_backoff(std::mutex& mutex) {
  if (!mutex.try_lock()) back_off_then_lock(mutex);
  return {mutex, std::adopt_lock};
}

}  // namespace poolbook::detail
