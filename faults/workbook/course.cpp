#include "workbook/course.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "results/fault.hpp"
#include "results/property.hpp"
#include "runner/compile.hpp"
#include "runner/files.hpp"
#include "runner/home.hpp"

namespace poolbook::workbook {
namespace {

const Part* part_listing(std::string_view check) {
  for (const Part& part : parts()) {
    if (std::count(part.faults.begin(), part.faults.end(), check) > 0) return &part;
  }
  return nullptr;
}

}  // namespace

std::string step_word(int step) {
  const std::string folder = step_folder(step).filename();
  return folder.substr(folder.find('_') + 1);
}

std::string file_name(int step) { return fmt::format("step{}.hpp", step); }

int step_named_by(const std::filesystem::path& file) {
  int step = kSteps;
  while (step > 0 && file.filename() != file_name(step)) --step;
  return step;
}

PoolFile starter(int step) { return {step_folder(step) / "exercise.hpp", step}; }

bool is_untouched(const std::filesystem::path& file, int step) {
  return std::filesystem::is_regular_file(file) &&
         std::filesystem::file_size(file) <= kLargestPoolFile &&
         lines_of(read_file(file)) == lines_of(read_file(starter(step).path));
}

std::vector<std::string> checks_of(int step) {
  const bool in_parts = step == kSteps;
  std::vector<std::string> names;
  for (const FaultInfo* fault : faults_for(step)) {
    if (fault->from <= step && (!in_parts || part_listing(fault->name) == nullptr)) {
      names.emplace_back(fault->name);
    }
  }
  if (in_parts) {
    for (const Part& part : parts()) {
      for (const std::string_view fault : part.faults) names.emplace_back(fault);
    }
  }
  for (const std::string_view property : properties_for(step)) names.emplace_back(property);
  return names;
}

// Two faults of earlier steps are here, because leases and timeouts give them new ways to strike.
const std::array<Part, 4>& parts() {
  static const std::array<Part, 4> kParts{{
      {1, "the lease", {"stale-release", "leak", "foreign-release"}},
      {2, "the timeout", {"exhaustion", "stolen-wakeup"}},
      {3, "health and reset", {"dirty-object", "dead-object", "broken-reset"}},
      {4, "failing and slow hooks", {"failing-make", "slow-hook"}},
  }};
  return kParts;
}

// Any fault may let an object die along the way, and no pool is `clean` before it validates.
const Part* part_mending(std::string_view check, Invariant invariant) {
  const Part* own = part_listing(check);
  if (own == nullptr || invariant != Invariant::clean) return own;
  return std::max(own, part_listing("dead-object"));
}

bool waits_for_later_part(std::string_view check, Invariant invariant) {
  return part_mending(check, invariant) != part_listing(check);
}

}  // namespace poolbook::workbook
