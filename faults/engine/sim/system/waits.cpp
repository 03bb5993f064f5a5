// Condition variables and semaphores.
#include <pthread.h>
#include <semaphore.h>

#include <cerrno>
#include <mutex>

#include "sim/system/attached.hpp"
#include "sim/system/stand_in.hpp"

namespace poolbook::sim {
namespace {

// What the simulator keeps in a pthread_cond_t.
struct Variable {
  std::uint32_t record;
  clockid_t clock;  // zero is CLOCK_REALTIME
};

// What it keeps in a sem_t, and in the std::counting_semaphore of headers/.
struct Semaphore {
  std::uint32_t record;
  std::ptrdiff_t count;
  std::ptrdiff_t most;
};

Condition& condition_of(void* object) { return attached(world->conditions, object); }

int wait_on(Variable* variable, pthread_mutex_t* mutex, clockid_t clock, const timespec* time) {
  if (time != nullptr && !well_formed(*time)) return EINVAL;
  const auto deadline = [&] { return time != nullptr ? moment_of(clock, *time) : kNever; };
  Lock& lock = attached(world->locks, mutex);
  if (!lock.owned()) stop(Rule::waits_unlocked);
  // A notify that takes no lock may come between the caller's last look and its sleep.
  point_unless_just_locked("wait");
  Condition::Sleeper sleeper(condition_of(variable), variable);
  lock.unlock();
  // If the wall clock has been set back meanwhile, the time is not up.
  const bool in_time = sleeper.sleep(deadline(), true) || now() < deadline();
  if (world->settings.wakeup > Duration(0)) sleep_for(world->settings.wakeup);
  lock.lock(kNever);
  return in_time ? 0 : ETIMEDOUT;
}

template <bool All>
int notify(Variable* variable) {
  point_unless_just_locked("notify");
  condition_of(variable).notify(variable, All);
  return 0;
}

int destroy_variable(Variable* variable) {
  if (condition_of(variable).has_sleepers()) stop(Rule::destroys_awaited);
  return wipe(variable, kDestroyed);
}

// It loses no wakeups, unlike the semaphore of libstdc++ 12.
bool take_permit(Semaphore* semaphore, Duration deadline) {
  Condition& condition = condition_of(semaphore);
  if (semaphore->count <= 0 && deadline > now())
    note({.kind = Kind::waits,
          .numbers = {deadline.count()},
          .address = memory::address_of(semaphore)});
  const bool got = await({"take a signal", &condition.waiting,
                          [semaphore] { return semaphore->count > 0; }, deadline});
  memory::touch(semaphore, 1, races::kRead);
  if (!got) {
    condition.shared.read();
    looked_at(semaphore);
    note(Kind::gets_no_signal, semaphore);
    return false;
  }
  condition.shared.write();
  races::acquire(condition.shared.released);
  --semaphore->count;
  note(Kind::takes_signal, semaphore);
  return true;
}

int give_permits(Semaphore* semaphore, std::ptrdiff_t count) {
  point("signal");
  Condition& condition = condition_of(semaphore);
  if (count < 0 || count > semaphore->most - semaphore->count)
    stop(Violation{.rule = Rule::past_maximum, .numbers = {semaphore->most}});
  condition.shared.write();
  races::release(condition.shared.released);
  semaphore->count += count;
  note({.kind = Kind::signals,
        .numbers = {condition.waiting.first != nullptr},
        .address = memory::address_of(semaphore)});
  changed(condition.waiting);
  return 0;
}

int destroy_semaphore(Semaphore* semaphore) {
  if (condition_of(semaphore).waiting.first != nullptr) stop(Rule::destroys_awaited);
  return wipe(semaphore, kDestroyed);
}

int with_errno(int error) {
  if (error != 0) errno = error;
  return error == 0 ? 0 : -1;
}

int clock_take(Semaphore* semaphore, clockid_t clock, const timespec* time) {
  if (!well_formed(*time)) return with_errno(take_permit(semaphore, Duration::min()) ? 0 : EINVAL);
  do {
    if (take_permit(semaphore, moment_of(clock, *time))) return 0;
  } while (now() < moment_of(clock, *time));
  return with_errno(ETIMEDOUT);
}

const StandIns kWaits(
    {{"pthread_cond_init",
      [](Variable* variable, const pthread_condattr_t* attributes) {
        wipe(variable);
        return attributes == nullptr ? 0 : pthread_condattr_getclock(attributes, &variable->clock);
      }},
     {"pthread_cond_destroy", destroy_variable},
     {"pthread_cond_wait",
      [](Variable* variable, pthread_mutex_t* mutex) {
        return wait_on(variable, mutex, 0, nullptr);
      }},
     {"pthread_cond_timedwait",
      [](Variable* variable, pthread_mutex_t* mutex, const timespec* time) {
        return wait_on(variable, mutex, variable->clock, time);
      }},
     {"pthread_cond_clockwait", wait_on},
     {"pthread_cond_signal", notify<false>},
     {"pthread_cond_broadcast", notify<true>},

     // The parts of std::condition_variable that are not inline.
     {"_ZNSt18condition_variableC1Ev", [](Variable* variable) { wipe(variable); }},
     {"_ZNSt18condition_variableD1Ev", destroy_variable},
     {"_ZNSt18condition_variable10notify_oneEv", notify<false>},
     {"_ZNSt18condition_variable10notify_allEv", notify<true>},
     {"_ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE",
      [](Variable* variable, std::unique_lock<std::mutex>& lock) {
        if (lock.mutex() == nullptr) stop(Rule::waits_unlocked);
        wait_on(variable, lock.mutex()->native_handle(), 0, nullptr);
      }},
     {"_ZSt25notify_all_at_thread_exitRSt18condition_variableSt11unique_lockISt5mutexE",
      [](Variable* variable, std::unique_lock<std::mutex>& lock) {
        me().at_exit.insert(me().at_exit.begin(), [variable, mutex = lock.release()] {
          notify<true>(variable);
          attached(world->locks, mutex).unlock();
        });
      }},

     {"sem_init",
      [](Semaphore* semaphore, int /*shared*/, unsigned count) {
        wipe(semaphore);
        *semaphore = {0, count, SEM_VALUE_MAX};
        return 0;
      }},
     {"sem_destroy", destroy_semaphore},
     {"sem_wait", [](Semaphore* semaphore) { return take_permit(semaphore, kNever) ? 0 : -1; }},
     {"sem_trywait",
      [](Semaphore* semaphore) {
        return with_errno(take_permit(semaphore, Duration::min()) ? 0 : EAGAIN);
      }},
     {"sem_clockwait", clock_take},
     {"sem_timedwait",
      [](Semaphore* semaphore, const timespec* time) {
        return clock_take(semaphore, CLOCK_REALTIME, time);
      }},
     {"sem_post", [](Semaphore* semaphore) { return give_permits(semaphore, 1); }},
     {"sem_getvalue",
      [](Semaphore* semaphore, int* value) {
        point("read a semaphore");
        condition_of(semaphore).shared.read();
        *value = static_cast<int>(semaphore->count);
        return 0;
      }},

     {"poolbook_semaphore_destroy", destroy_semaphore},
     {"poolbook_semaphore_release", give_permits},
     {"poolbook_semaphore_acquire",
      [](Semaphore* semaphore, long long nanoseconds) {
        const Duration time(std::max(nanoseconds, 0LL));
        return take_permit(semaphore, time < kNever - now() ? now() + time : kNever);
      }},
     {"poolbook_semaphore_try",
      [](Semaphore* semaphore) {
        return !fails_spuriously("try_acquire") && take_permit(semaphore, Duration::min());
      }}},
    kAboutThreads);

}  // namespace
}  // namespace poolbook::sim
