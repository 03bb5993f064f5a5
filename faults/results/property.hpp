/// @file
/// The names of the property tests. The tests themselves are in tests/properties.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

#include "results/fault.hpp"

namespace poolbook {

/// Each step's state machine. Each has all the commands of the one before.
inline constexpr std::array<std::string_view, kSteps> kModelProperties{
    "step1-model", "step2-model", "step3-model", "step4-model"};
/// Many threads on random schedules.
inline constexpr std::string_view kWorkloadProperty = "workload";

/// The properties that a pool of `step` must have.
inline std::vector<std::string_view> properties_for(int step) {
  std::vector names{kModelProperties[static_cast<std::size_t>(std::min(step, kSteps) - 1)]};
  if (step > 1) names.push_back(kWorkloadProperty);
  return names;
}

/// Whether a property is called `name`.
inline bool is_property(std::string_view name) {
  return name == kWorkloadProperty ||
         std::count(kModelProperties.begin(), kModelProperties.end(), name) > 0;
}

}  // namespace poolbook
