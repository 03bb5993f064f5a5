#include "lab/model/gauge.hpp"

#include <algorithm>

namespace poolbook::lab {

std::span<const Gauge::Step> Gauge::during(Window window) const {
  const auto first_from = [this](sim::Duration moment) {
    return std::partition_point(steps_.begin(), steps_.end(),
                                [moment](const Step& step) { return step.when < moment; });
  };
  return {first_from(window.begin) - 1, first_from(window.end)};
}

std::size_t Gauge::peak(Window window) const {
  std::size_t highest = 0;
  for (const Step& step : during(window)) highest = std::max(highest, step.level);
  return highest;
}

std::size_t Gauge::trough(Window window) const {
  std::size_t lowest = SIZE_MAX;
  for (const Step& step : during(window)) lowest = std::min(lowest, step.level);
  return lowest;
}

double Gauge::mean(Window window) const {
  const std::span<const Step> steps = during(window);
  double sum = 0;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const sim::Duration begin = std::max(steps[i].when, window.begin);
    const sim::Duration end = i + 1 < steps.size() ? steps[i + 1].when : window.end;
    sum += static_cast<double>(steps[i].level) * (end - begin) / (window.end - window.begin);
  }
  return sum;
}

std::vector<sim::Duration> Gauge::rise_times(Window window) const {
  const std::span<const Step> steps = during(window);
  std::vector<sim::Duration> times;
  for (std::size_t i = 1; i < steps.size(); ++i) {
    if (steps[i].level > steps[i - 1].level) times.push_back(steps[i].when);
  }
  return times;
}

}  // namespace poolbook::lab
