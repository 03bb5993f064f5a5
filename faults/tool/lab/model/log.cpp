#include "lab/model/log.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace poolbook::lab {

Times::Times(std::vector<sim::Duration> times) : times_(std::move(times)) {
  if (times_.empty()) times_.emplace_back(0);
}

sim::Duration Times::mean() const {
  std::chrono::duration<double, std::nano> sum{};
  for (const sim::Duration time : times_) sum += time;
  return std::chrono::round<sim::Duration>(sum / times_.size());
}

sim::Duration Times::p99() const {
  std::vector<sim::Duration> times = times_;
  const auto place = times.end() - 1 - std::ssize(times) / 100;
  std::nth_element(times.begin(), place, times.end());
  return *place;
}

sim::Duration Times::worst() const { return *std::max_element(times_.begin(), times_.end()); }

std::size_t Log::count(Fate fate) const {
  return static_cast<std::size_t>(std::count_if(
      entries_.begin(), entries_.end(), [fate](const Entry& entry) { return entry.fate == fate; }));
}

Times Log::delays(Window window) const {
  std::vector<sim::Duration> times;
  for (const Entry& entry : entries_) {
    const bool inside = entry.arrived >= window.begin && entry.arrived < window.end;
    if (inside && entry.fate != Fate::refused) times.push_back(entry.delay);
  }
  return Times(std::move(times));
}

}  // namespace poolbook::lab
