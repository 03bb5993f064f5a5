// The real atomic wait spins before it sleeps, which multiplies the schedules, and its notify_one
// often wakes everyone, which hides a lost wakeup. Latches and barriers are built on it too.
#pragma once
#include_next <bits/atomic_wait.h>

extern "C" void poolbook_atomic_wait(const volatile void*) noexcept;
extern "C" void poolbook_atomic_notify(const volatile void*, bool all) noexcept;

namespace std {

template <class _Tp, class _Load>
void __poolbook_wait_v(const volatile void* __object, _Tp __old, _Load __load, bool = false) {
  for (_Tp __now = __load(); __builtin_memcmp(&__now, &__old, sizeof __old) == 0; __now = __load()) {
    poolbook_atomic_wait(__object);
  }
}

template <class _Done>
void __poolbook_wait(const volatile void* __object, _Done __done) {
  while (!__done()) poolbook_atomic_wait(__object);
}

template <class _Done, class _Load>
void __poolbook_wait(const volatile void* __object, _Done __done, _Load __load, bool = false) {
  while (!__done(__load())) poolbook_atomic_wait(__object);
}

inline void __poolbook_notify(const volatile void* __object, bool __all, bool = false) {
  poolbook_atomic_notify(__object, __all);
}

}  // namespace std

#define __atomic_wait_address_v __poolbook_wait_v
#define __atomic_wait_address __poolbook_wait
#define __atomic_notify_address __poolbook_notify
