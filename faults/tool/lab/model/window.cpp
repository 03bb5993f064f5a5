#include "lab/model/window.hpp"

#include <utility>

namespace poolbook::lab {

Series over_time(std::string name, Window window, sim::Duration unit,
                 const std::function<double(Window)>& height) {
  constexpr int kSlices = 60;
  const sim::Duration length = window.end - window.begin;
  Series line{std::move(name), {}};
  for (int slice = 0; slice < kSlices; ++slice) {
    const sim::Duration begin = length * slice / kSlices;
    const sim::Duration end = length * (slice + 1) / kSlices;
    line.points.push_back({1.0 * end / unit, height({window.begin + begin, window.begin + end})});
  }
  return line;
}

}  // namespace poolbook::lab
