// Clocks and sleeps, in virtual time; and chance, which is the same in every run.
#include <sys/time.h>

#include <cerrno>
#include <cstdlib>
#include <ctime>

#include "sim/memory.hpp"
#include "sim/system/stand_in.hpp"
#include "sim/world.hpp"

namespace poolbook::sim {
namespace {

using namespace std::chrono_literals;

// What `clock` showed when the run began. Neither is round, and they are far apart, as real ones
// are.
Duration origin_of(clockid_t clock) {
  const bool wall = clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE;
  if (!world->watched()) return {};
  return wall ? 1'750'000'000s + 976'543'210ns - world->wall_clock_lag : 720h + 987'654'321ns;
}

Duration reading_of(clockid_t clock) { return origin_of(clock) + read_clock(); }

int get_time(clockid_t clock, timespec* time) {
  const Duration reading = reading_of(clock);
  *time = {reading / 1s, (reading % 1s).count()};
  return 0;
}

int sleep_by(clockid_t clock, int flags, const timespec* time) {
  if (!well_formed(*time) || time->tv_sec < 0) return errno = EINVAL;
  const Duration moment = moment_of(clock, *time);
  const Duration end =
      (flags & TIMER_ABSTIME) != 0 || moment == kNever ? moment : moment + origin_of(clock) + now();
  note({.kind = Kind::sleeps, .numbers = {(end - now()).count()}});
  sleep_until(end);
  return 0;
}

int nap(std::time_t seconds, long nanoseconds) {
  const timespec time{seconds, nanoseconds};
  return sleep_by(CLOCK_MONOTONIC, 0, &time) == 0 ? 0 : -1;
}

unsigned draw() { return static_cast<unsigned>(mix(mix(me().index, 0), ++me().draws) >> 16); }

// These answer in one buffer for all threads.
template <auto Function>
auto in_shared_buffer(const std::time_t* time) {
  memory::write_unwatched(&tzname);
  return Function(time);
}

const StandIns kClocks(
    {{"_ZNSt6chrono3_V212steady_clock3nowEv", [] { return reading_of(CLOCK_MONOTONIC); }},
     {"_ZNSt6chrono3_V212system_clock3nowEv", [] { return reading_of(CLOCK_REALTIME); }},
     {"clock_gettime", get_time},
     {"clock_getres",
      [](clockid_t /*clock*/, timespec* resolution) {
        *resolution = {0, 1};
        return 0;
      }},
     {"timespec_get",
      [](timespec* time, int base) { return get_time(CLOCK_REALTIME, time) + base; }},
     {"gettimeofday",
      [](timeval* time) {
        const Duration reading = reading_of(CLOCK_REALTIME);
        *time = {reading / 1s, reading % 1s / 1us};
        return 0;
      }},
     {"time",
      [](std::time_t* copy) {
        const std::time_t seconds = reading_of(CLOCK_REALTIME) / 1s;
        return copy != nullptr ? *copy = seconds : seconds;
      }},
     {"clock", [] { return read_clock() / 1us; }},
     {"localtime", in_shared_buffer<::localtime>},
     {"gmtime", in_shared_buffer<::gmtime>},
     {"ctime", in_shared_buffer<::ctime>},

     {"clock_nanosleep", sleep_by},
     {"nanosleep", [](const timespec* time) { return nap(time->tv_sec, time->tv_nsec); }},
     {"usleep",
      [](unsigned micros) { return nap(micros / 1'000'000, micros % 1'000'000 * 1000L); }},
     {"sleep", [](unsigned seconds) { return nap(seconds, 0); }},

     {"rand", [] { return static_cast<int>(draw() % RAND_MAX); }},
     {"random", [] { return static_cast<long>(draw() % RAND_MAX); }},
     {"srand", [] {}},
     {"srandom", [] {}},
     {"_ZNSt13random_device9_M_getvalEv", draw},
     {"_ZNSt13random_device7_M_initERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE", [] {}},
     {"_ZNSt13random_device7_M_finiEv", [] {}}},
    kAboutThreads);

}  // namespace

Duration moment_of(clockid_t clock, const timespec& time) {
  constexpr std::time_t kFar = 9'000'000'000;  // nanoseconds overflow a little later
  if (time.tv_sec >= kFar) return kNever;
  return std::chrono::seconds(std::max<std::time_t>(time.tv_sec, -1)) + Duration(time.tv_nsec) -
         origin_of(clock);
}

}  // namespace poolbook::sim
