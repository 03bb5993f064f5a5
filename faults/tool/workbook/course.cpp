#include "workbook/course.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/files.hpp"
#include "base/home.hpp"
#include "driver/compile.hpp"
#include "protocol/fault.hpp"
#include "workbook/task.hpp"

namespace poolbook::workbook {
namespace {

const Part* part_listing(std::string_view check) {
  const FaultInfo* fault = find_fault(check);
  return fault == nullptr || fault->part == 0
             ? nullptr
             : &parts().at(static_cast<std::size_t>(fault->part - 1));
}

}  // namespace

std::string file_name(int step) { return fmt::format("step{}.hpp", step); }

int step_named_by(const std::filesystem::path& file) {
  for (const Step& step : first_steps()) {
    if (file.filename() == file_name(step.number)) return step.number;
  }
  return 0;
}

PoolFile starter(int step) { return {step_folder(step) / "exercise.hpp", step}; }

bool is_untouched(const std::filesystem::path& file, int step) {
  if (!std::filesystem::is_regular_file(file) ||
      std::filesystem::file_size(file) > kLargestPoolFile) {
    return false;
  }
  const std::vector<std::string> lines = lines_of(read_file(file));
  return lines == lines_of(read_file(starter(step).path)) ||
         (step > 1 && lines == lines_of(placeholder(step)));
}

std::vector<std::string> checks_of(int step) {
  const Step& row = step_numbered(step);
  std::vector<const FaultInfo*> faults = faults_for(step);
  std::erase_if(faults, [&](const FaultInfo* fault) { return !row.must_survive(fault->from); });
  // A part starts with its own faults. Leases and timeouts then give older ones new ways to strike.
  const auto place = [](const FaultInfo* fault) {
    return std::pair(fault->part * (2 * kSteps) - (fault->part == 0 ? 0 : fault->from),
                     fault->order);
  };
  if (row.in_parts) std::ranges::sort(faults, {}, place);
  std::vector<std::string> names(faults.size());
  std::ranges::transform(faults, names.begin(), &FaultInfo::name);
  for (const std::string_view property : properties_for(step)) names.emplace_back(property);
  return names;
}

const std::array<Part, 4>& parts() {
  static const std::array<Part, 4> kParts{{{1, "the lease"},
                                           {2, "the timeout"},
                                           {3, "health and reset"},
                                           {4, "failing and slow hooks"}}};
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
