#include "driver/watchdog.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <fstream>
#include <iterator>
#include <string>
#include <vector>

namespace poolbook {
namespace {

constexpr int kMostSamplesAsleep = 15;
constexpr double kMostSilentSeconds = 0.15;  // a runner beats every few microseconds
constexpr long kMostMemory = 400L << 20;

// Fields of /proc/PID/stat, from 0. The runner's name has no space in it.
constexpr std::size_t kState = 2;
constexpr std::size_t kUserTicks = 13;
constexpr std::size_t kSystemTicks = 14;
constexpr std::size_t kResidentPages = 23;

}  // namespace

bool Watchdog::barks_at(pid_t runner) {
  if (heartbeat_ == 0) return false;
  std::ifstream stat(fmt::format("/proc/{}/stat", runner));
  const std::vector<std::string> fields{std::istream_iterator<std::string>(stat), {}};
  if (fields.size() <= kResidentPages) return false;

  const long ticks = std::stol(fields[kUserTicks]) + std::stol(fields[kSystemTicks]);
  if (const std::uint64_t beat = heartbeat_; beat != last_beat_) {
    last_beat_ = beat;
    ticks_at_beat_ = ticks;
    samples_asleep_ = 0;
  }
  if (fields[kState] == "S" || fields[kState] == "T") ++samples_asleep_;

  if (std::stol(fields[kResidentPages]) * sysconf(_SC_PAGESIZE) > kMostMemory) {
    finding_ = protocol::Rule::exhausts;
  } else if (samples_asleep_ > kMostSamplesAsleep) {
    finding_ = protocol::Rule::hangs;
  } else if (static_cast<double>(ticks - ticks_at_beat_) >
             kMostSilentSeconds * static_cast<double>(sysconf(_SC_CLK_TCK))) {
    finding_ = protocol::Rule::loops;
  }
  return finding_.has_value();
}

}  // namespace poolbook
