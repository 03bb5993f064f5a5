// Mutexes of every kind. The standard's are built on these, but leave more undefined: headers/ has
// them call the poolbook_ names where that matters.
#include <pthread.h>

#include <cerrno>

#include "sim/system/attached.hpp"
#include "sim/system/stand_in.hpp"

namespace poolbook::sim {
namespace {

Lock& lock_of(void* object) { return attached(world->locks, object); }

int take(Lock& lock, Duration deadline, bool shared = false) {
  if (lock.lock(deadline, shared)) return 0;
  return deadline == Duration::min() ? EBUSY : ETIMEDOUT;
}

[[noreturn]] void relock(const Lock& lock) {
  note(Kind::blocks, lock.address, self());
  stop(Rule::relocks);
}

int lock_mutex(pthread_mutex_t* mutex, Duration deadline) {
  Lock& lock = lock_of(mutex);
  const int kind = mutex->__data.__kind;
  if (lock.owned() && kind == PTHREAD_MUTEX_ERRORCHECK) return EDEADLK;
  if (lock.owned() && kind != PTHREAD_MUTEX_RECURSIVE) relock(lock);
  return take(lock, deadline);
}

int lock_rw(pthread_rwlock_t* rwlock, Duration deadline, bool shared, bool may_read_twice = false) {
  Lock& lock = lock_of(rwlock);
  if (may_read_twice ? lock.owned() : lock.held()) relock(lock);
  return take(lock, deadline, shared);
}

template <bool Shared>
int try_rw(pthread_rwlock_t* rwlock) {
  Lock& lock = lock_of(rwlock);
  return (Shared ? lock.owned() : lock.held()) ? EBUSY : take(lock, Duration::min(), Shared);
}

template <bool Shared>
int standard_try_rw(pthread_rwlock_t* rwlock) {
  return !lock_of(rwlock).held() && fails_spuriously("try_lock")
             ? EBUSY
             : lock_rw(rwlock, Duration::min(), Shared);
}

int clock_lock_mutex(pthread_mutex_t* mutex, clockid_t clock, const timespec* time) {
  return well_formed(*time) ? lock_mutex(mutex, moment_of(clock, *time)) : EINVAL;
}

template <bool Shared>
int clock_lock_rw(pthread_rwlock_t* rwlock, clockid_t clock, const timespec* time) {
  return well_formed(*time) ? lock_rw(rwlock, moment_of(clock, *time), Shared, Shared) : EINVAL;
}

template <class Object, int (*Function)(Object*, clockid_t, const timespec*)>
int by_wall_clock(Object* object, const timespec* time) {
  return Function(object, CLOCK_REALTIME, time);
}

int unlock(void* object) {
  lock_of(object).unlock();
  return 0;
}

template <class Object>
int destroy_lock(Object* object) {
  if (lock_of(object).taken()) stop(Rule::destroys_locked);
  return wipe(object, kDestroyed);
}

void lock_shared_ptrs() { world->shared_ptr_lock.lock(kNever); }

constexpr bool kTries = true;

const StandIns kLocks(
    {{"pthread_mutex_init",
      [](pthread_mutex_t* mutex, const pthread_mutexattr_t* attributes) {
        wipe(mutex);
        return attributes == nullptr ? 0
                                     : pthread_mutexattr_gettype(attributes, &mutex->__data.__kind);
      }},
     {"pthread_mutex_destroy", destroy_lock<pthread_mutex_t>},
     {"pthread_mutex_lock", [](pthread_mutex_t* mutex) { return lock_mutex(mutex, kNever); }},
     {"pthread_mutex_unlock",
      [](pthread_mutex_t* mutex) {
        return mutex->__data.__kind == PTHREAD_MUTEX_ERRORCHECK && !lock_of(mutex).owned()
                   ? EPERM
                   : unlock(mutex);
      }},
     {"pthread_mutex_trylock",
      [](pthread_mutex_t* mutex) {
        const bool busy = lock_of(mutex).owned() && mutex->__data.__kind != PTHREAD_MUTEX_RECURSIVE;
        return busy ? EBUSY : lock_mutex(mutex, Duration::min());
      },
      kTries},
     {"poolbook_try_lock",
      [](pthread_mutex_t* mutex) {
        return !lock_of(mutex).owned() && fails_spuriously("try_lock")
                   ? EBUSY
                   : lock_mutex(mutex, Duration::min());
      },
      kTries},
     {"pthread_mutex_clocklock", clock_lock_mutex, kTries},
     {"pthread_mutex_timedlock", by_wall_clock<pthread_mutex_t, clock_lock_mutex>, kTries},

     {"pthread_rwlock_init", [](pthread_rwlock_t* rwlock) { return wipe(rwlock); }},
     {"pthread_rwlock_destroy", destroy_lock<pthread_rwlock_t>},
     {"pthread_rwlock_wrlock",
      [](pthread_rwlock_t* rwlock) { return lock_rw(rwlock, kNever, false); }},
     {"pthread_rwlock_rdlock",
      [](pthread_rwlock_t* rwlock) { return lock_rw(rwlock, kNever, true, true); }},
     {"poolbook_lock_shared",
      [](pthread_rwlock_t* rwlock) { return lock_rw(rwlock, kNever, true); }},
     {"pthread_rwlock_unlock", unlock},
     {"pthread_rwlock_trywrlock", try_rw<false>, kTries},
     {"pthread_rwlock_tryrdlock", try_rw<true>, kTries},
     {"poolbook_try_lock_alone", standard_try_rw<false>, kTries},
     {"poolbook_try_lock_shared", standard_try_rw<true>, kTries},
     {"pthread_rwlock_clockwrlock", clock_lock_rw<false>, kTries},
     {"pthread_rwlock_clockrdlock", clock_lock_rw<true>, kTries},
     {"pthread_rwlock_timedwrlock", by_wall_clock<pthread_rwlock_t, clock_lock_rw<false>>, kTries},
     {"pthread_rwlock_timedrdlock", by_wall_clock<pthread_rwlock_t, clock_lock_rw<true>>, kTries},

     {"pthread_spin_init", [](int* spin) { return wipe(spin); }},
     {"pthread_spin_destroy", destroy_lock<int>},
     {"pthread_spin_lock",
      [](int* spin) {
        if (lock_of(spin).held()) relock(lock_of(spin));
        return take(lock_of(spin), kNever);
      }},
     {"pthread_spin_trylock",
      [](int* spin) { return lock_of(spin).held() ? EBUSY : take(lock_of(spin), Duration::min()); },
      kTries},
     {"pthread_spin_unlock", unlock},

     // std::_Sp_locker, which is behind std::atomic_load() of a shared_ptr and its kin.
     {"_ZNSt10_Sp_lockerC1EPKv", lock_shared_ptrs},
     {"_ZNSt10_Sp_lockerC1EPKvS1_", lock_shared_ptrs},
     {"_ZNSt10_Sp_lockerD1Ev", [] { world->shared_ptr_lock.unlock(); }}},
    kAboutThreads);

}  // namespace
}  // namespace poolbook::sim
