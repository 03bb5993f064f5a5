#include "workbook/advice.hpp"

#include <fmt/format.h>

#include <array>

#include "base/files.hpp"
#include "driver/pitfall.hpp"
#include "protocol/fault.hpp"
#include "report/trace_text.hpp"
#include "workbook/course.hpp"

namespace poolbook::workbook {
namespace {

// A property mixes the faults, and has no hints of its own. It borrows those of the latest fault
// that is known to break the same invariant.
const FaultInfo& nearest_fault(Invariant invariant, int step) {
  const FaultInfo* nearest = faults_for(step).front();
  for (const Pitfall& pitfall : pitfalls()) {
    const FaultInfo* fault = find_fault(pitfall.fault);
    if (pitfall.invariant == invariant && step_numbered(step).must_survive(fault->from) &&
        fault->order > nearest->order) {
      nearest = fault;
    }
  }
  return *nearest;
}

std::string code_text(std::string_view code) {
  std::string text;
  for (const std::string& line : lines_of(code)) text += "    " + line + '\n';
  return text;
}

}  // namespace

std::string headline(const Standing& standing, const Goal& goal) {
  std::string text =
      fmt::format("{} fails {}", report::printable(standing.file.path.string()), goal.name);
  const Part* part = part_mending(goal.name, goal.failure.invariant);
  if (!step_numbered(standing.file.step).in_parts || part == nullptr) return text;
  return fmt::format("{} (part {}: {})", text, part->number, part->title);
}

std::string failure_text(const Goal& goal, const report::Style& style) {
  std::string run = report::break_text(goal.failure, style);
  if (goal.counterexample.empty()) return run;
  return report::wrap("The smallest case that fails: " + goal.counterexample) + '\n' + run;
}

std::string hint_text(const Goal& goal, int step, int levels, const report::Style& style) {
  constexpr std::array<const char*, kHintLevels> kKinds{"a question", "the idea",
                                                        "the shape of the code"};
  const Invariant invariant = goal.failure.invariant;
  const FaultInfo* fault = find_fault(goal.name);
  std::string text;
  if (fault == nullptr) {
    fault = &nearest_fault(invariant, step);
    text = '\n' + report::wrap(fmt::format(
                      "No single fault shows this, so follow the smallest case through your code. "
                      "These hints are for {}, which breaks `{}` too.",
                      fault->name, about(invariant).name));
  }
  for (int level = 1; level <= levels; ++level) {
    const auto index = static_cast<std::size_t>(level - 1);
    const std::string_view hint = fault->hint(invariant).levels.at(index);
    text +=
        '\n' + style.strong(fmt::format("Hint {} of {}, {}:", level, kHintLevels, kKinds[index]));
    text += '\n' + (level == kHintLevels ? code_text(hint) : report::wrap(hint, 2));
  }
  return text;
}

}  // namespace poolbook::workbook
