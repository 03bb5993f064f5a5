// Atomics, as the compiler's instrumentation reports them, and everything that sleeps on one.
//
// Every thread sees the latest value. The memory order decides only what else the operation orders,
// so publishing an object with a relaxed store still shows as a race.
#include <linux/futex.h>
#include <pthread.h>
#include <sys/syscall.h>

#include <cerrno>
#include <cstring>
#include <mutex>

#include "sim/memory.hpp"
#include "sim/system/stand_in.hpp"
#include "sim/world.hpp"

namespace poolbook::sim {
namespace {

bool acquires(int order) { return order != __ATOMIC_RELAXED && order != __ATOMIC_RELEASE; }
bool releases(int order) { return order >= __ATOMIC_RELEASE; }

// Each follows a point. A relaxed operation orders things only together with a fence.
void loaded(const void* object, std::size_t size, int order) {
  memory::touch(object, size, races::kAtomic);
  const Shared& atomic = world->atomics[object];
  atomic.read();
  (acquires(order) ? me().clock : me().unfenced).join(atomic.released);
}

void stored(void* object, std::size_t size, int order, bool continues_sequence) {
  memory::touch(object, size, races::kAtomic | races::kWrite);
  Shared& atomic = world->atomics[object];
  atomic.write();
  if (!continues_sequence) atomic.released = {};
  releases(order) ? races::release(atomic.released) : atomic.released.join(me().fenced);
}

void load(std::size_t size, const void* object, void* value, int order) {
  point("use an atomic");
  loaded(object, size, order);
  std::memcpy(value, object, size);
  looked_at(object);
  note(Kind::reads_atomic, object);
}

void store(std::size_t size, void* object, const void* value, int order) {
  point("use an atomic");
  stored(object, size, order, false);
  std::memcpy(object, value, size);
  note(Kind::writes_atomic, object);
}

void replace(std::size_t size, void* object, const void* value, int order) {
  stored(object, size, order, true);
  if (std::memcmp(object, value, size) == 0) looked_at(object);
  std::memcpy(object, value, size);
  note(Kind::updates_atomic, object);
}

void exchange(std::size_t size, void* object, const void* value, void* old, int order) {
  point("use an atomic");
  loaded(object, size, order);
  const std::string before(static_cast<const char*>(object), size);
  replace(size, object, value, order);
  before.copy(static_cast<char*>(old), size);
}

template <bool Weak>
bool compare_exchange(std::size_t size, void* object, void* expected, const void* value, int order,
                      int failure_order) {
  point("use an atomic");
  memory::touch(object, size, races::kAtomic);
  const bool works = std::memcmp(object, expected, size) == 0 &&
                     !(Weak && fails_spuriously("the compare-exchange"));
  loaded(object, size, works ? order : failure_order);
  if (works) {
    replace(size, object, value, order);
  } else {
    std::memcpy(expected, object, size);
    looked_at(object);
    note(Kind::reads_atomic, object);
  }
  return works;
}

template <class T, auto Change>
T update(T* object, T operand, int order) {
  point("use an atomic");
  loaded(object, sizeof(T), order);
  const T old = *object;
  const auto value = static_cast<T>(Change(old, operand));
  replace(sizeof(T), object, &value, order);
  return old;
}

template <class T>
StandIns atomics_of() {
  const std::string prefix = "__tsan_atomic" + std::to_string(8 * sizeof(T)) + '_';
  return {
      {prefix + "load",
       [](const T* object, int order) {
         T value{};
         load(sizeof(T), object, &value, order);
         return value;
       }},
      {prefix + "store",
       [](T* object, T value, int order) { store(sizeof(T), object, &value, order); }},
      {prefix + "exchange", update<T, [](T /*old*/, T value) { return value; }>},
      {prefix + "fetch_add", update<T, std::plus{}>},
      {prefix + "fetch_sub", update<T, std::minus{}>},
      {prefix + "fetch_and", update<T, std::bit_and{}>},
      {prefix + "fetch_or", update<T, std::bit_or{}>},
      {prefix + "fetch_xor", update<T, std::bit_xor{}>},
      {prefix + "fetch_nand", update<T, [](T old, T value) { return ~(old & value); }>},
      {prefix + "compare_exchange_strong",
       [](T* object, T* expected, T value, int order, int failure) -> int {
         return compare_exchange<false>(sizeof(T), object, expected, &value, order, failure);
       }},
      {prefix + "compare_exchange_weak",
       [](T* object, T* expected, T value, int order, int failure) -> int {
         return compare_exchange<true>(sizeof(T), object, expected, &value, order, failure);
       }},
      {prefix + "compare_exchange_val", [](T* object, T expected, T value, int order, int failure) {
         compare_exchange<false>(sizeof(T), object, &expected, &value, order, failure);
         return expected;
       }}};
}

__extension__ using Wide = unsigned __int128;
[[maybe_unused]] const std::array kAtomicsBySize{
    atomics_of<std::uint8_t>(), atomics_of<std::uint16_t>(), atomics_of<std::uint32_t>(),
    atomics_of<std::uint64_t>(), atomics_of<Wide>()};

void fence(int order) {
  if (acquires(order)) races::acquire(me().unfenced);
  if (releases(order)) races::release(me().fenced);
  note({Kind::fences});
}

// The caller has just looked at the atomic, and no point has come since.
bool sleep_on(const void* object, Duration deadline) {
  return Condition::Sleeper(world->futex, object).sleep(deadline, false);
}

void wake_sleepers(const void* object, bool all) {
  point("notify");
  world->futex.notify(object, all);
}

// Returns an error number.
int futex_wait(const std::uint32_t* word, std::uint32_t value, Duration deadline) {
  point("wait");
  loaded(word, sizeof *word, __ATOMIC_RELAXED);
  return *word != value ? EAGAIN : sleep_on(word, deadline) ? 0 : ETIMEDOUT;
}

template <clockid_t Clock>
bool future_wait(void* /*self*/, std::uint32_t* word, std::uint32_t value, bool timed,
                 std::time_t seconds, long nanoseconds) {
  return futex_wait(word, value, timed ? moment_of(Clock, {seconds, nanoseconds}) : kNever) !=
         ETIMEDOUT;
}

long system_call(long number, std::uint32_t* word, int operation, std::uint32_t value,
                 const timespec* time) {
  if (number == SYS_gettid) return 1000 + static_cast<long>(me().index);
  const int command = number == SYS_futex ? operation & FUTEX_CMD_MASK : -1;
  if (command == FUTEX_WAKE) {
    wake_sleepers(word, value > 1);
    return 0;
  }
  if (command != FUTEX_WAIT && command != FUTEX_WAIT_BITSET) refuse("syscall()");
  const clockid_t clock =
      (operation & FUTEX_CLOCK_REALTIME) != 0 ? CLOCK_REALTIME : CLOCK_MONOTONIC;
  errno = futex_wait(word, value,
                     time == nullptr ? kNever
                     : command == FUTEX_WAIT
                         ? now() + std::chrono::seconds(time->tv_sec) + Duration(time->tv_nsec)
                         : moment_of(clock, *time));
  return errno == 0 ? 0 : -1;
}

// A static's guard, or a once_flag. Its first byte says "done", and its second "under way".
int begin_once(std::uint8_t* flag) {
  for (;; sleep_on(flag, kNever)) {
    point("initialise");
    loaded(flag, 2, __ATOMIC_ACQUIRE);
    if (flag[0] != 0) return 0;
    if (std::exchange(flag[1], 1) == 0) break;
  }
  world->atomics[flag].write();
  return 1;
}

template <bool Done>
void end_once(std::uint8_t* flag) {
  point("finish initialising");
  stored(flag, 2, __ATOMIC_RELEASE, true);
  flag[0] = Done;
  flag[1] = 0;
  world->futex.notify(flag, true);
}

int once(std::uint8_t* flag, void (*function)()) {
  // std::call_once passes its callable in two variables that all fibers share.
  const auto passed = std::pair(std::__once_callable, std::__once_call);
  if (begin_once(flag) == 0) return 0;
  std::tie(std::__once_callable, std::__once_call) = passed;
  try {
    function();
  } catch (...) {
    end_once<false>(flag);
    throw;
  }
  end_once<true>(flag);
  return 0;
}

const StandIns kAtomics{
    {"__tsan_atomic_thread_fence", fence},
    {"__tsan_atomic_signal_fence", [] {}},
    {"__atomic_load", load},
    {"__atomic_store", store},
    {"__atomic_exchange", exchange},
    {"__atomic_compare_exchange", compare_exchange<false>},
    {"__atomic_is_lock_free", [](std::size_t size) { return size <= sizeof(void*); }},
    {"__atomic_feraiseexcept", [] {}},
    {"poolbook_atomic_wait", [](const void* object) { sleep_on(object, kNever); }},
    {"poolbook_atomic_notify", wake_sleepers},
    {"syscall", system_call},
    {"pthread_once", once},
    {"__cxa_guard_acquire", begin_once},
    {"__cxa_guard_release", end_once<true>},
    {"__cxa_guard_abort", end_once<false>},
    // std::__atomic_futex_unsigned_base, which is behind every future.
    {"_ZNSt28__atomic_futex_unsigned_base19_M_futex_wait_"
     "untilEPjjbNSt6chrono8durationIlSt5ratioILl1ELl1EEEENS2_IlS3_ILl1ELl1000000000EEEE",
     future_wait<CLOCK_REALTIME>},
    {"_ZNSt28__atomic_futex_unsigned_base26_M_futex_wait_until_"
     "steadyEPjjbNSt6chrono8durationIlSt5ratioILl1ELl1EEEENS2_IlS3_ILl1ELl1000000000EEEE",
     future_wait<CLOCK_MONOTONIC>},
    {"_ZNSt28__atomic_futex_unsigned_base19_M_futex_notify_allEPj",
     [](const void* word) { wake_sleepers(word, true); }}};

}  // namespace
}  // namespace poolbook::sim
