/// @file
/// What the book calls things, and where it keeps them.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "base/home.hpp"
#include "generator/evidence.hpp"
#include "generator/html.hpp"
#include "protocol/invariant.hpp"

namespace poolbook::book {

/// The id of a fault's page.
inline std::string fault_id(std::string_view name) { return fmt::format("fault-{}", name); }
/// The id of an invariant's page.
inline std::string invariant_id(std::string_view name) { return fmt::format("invariant-{}", name); }
/// The file that Doxygen writes a page to.
inline std::string url_of(std::string_view id) { return fmt::format("{}.html", id); }

/// "Step 2", or "The tuned pool".
inline std::string step_title(int step) {
  std::string title(step_numbered(step).name);
  title[0] = static_cast<char>(title[0] - 'a' + 'A');
  return title;
}

/// "Step 2", or "Step 2 with no notify on release".
inline Html subject_of(const Trial& trial) {
  const std::string step = step_title(trial.pool.step);
  return trial.pitfall == nullptr ? step : prose(step + " with " + trial.pitfall->mistake);
}

/// How `explain` and `play` are told of a trial: "leak --step 3".
inline std::string arguments_of(const Trial& trial) {
  return trial.pitfall != nullptr
             ? fmt::format("{} --pitfall {}", trial.check.fault, trial.pitfall->name)
             : fmt::format("{} --step {}", trial.check.fault, trial.pool.step);
}

/// Where a file of a step's reference is in the checkout.
inline std::string path_in_checkout(int step, const std::string& file) {
  const std::filesystem::path root = shared("steps").parent_path();
  return (reference(step).path.parent_path() / file).lexically_relative(root);
}

/// Where a trial is on its fault's page.
inline std::string anchor_of(const Trial& trial) {
  return trial.pitfall == nullptr ? fmt::format("step-{}", trial.pool.step) : trial.pitfall->name;
}

/// A link to a trial's run.
inline Html link_to(const Trial& trial, const Html& label) {
  return link(url_of(fault_id(trial.check.fault)) + '#' + anchor_of(trial), label);
}

/// A link to a fault's page.
inline Html link_to(const FaultInfo& fault) {
  return link(url_of(fault_id(fault.name)), markup("<code>{}</code>", fault.name));
}

/// A link to an invariant's page.
inline Html link_to(Invariant invariant) {
  const std::string_view name = about(invariant).name;
  return link(url_of(invariant_id(name)), markup("<code>{}</code>", name));
}

}  // namespace poolbook::book
