#include "workbook/advice.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "base/files.hpp"
#include "protocol/fault.hpp"
#include "report/trace_text.hpp"
#include "workbook/course.hpp"

namespace poolbook::workbook {
namespace {

std::string subject_of(const Goal& goal) {
  return goal.name + std::string(goal.failure.diagnosis.hints[0]);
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
  if (standing.file.step == kOwnShape || !step_numbered(standing.file.step).in_parts ||
      part == nullptr)
    return text;
  return fmt::format("{} (part {}: {})", text, part->number, part->title);
}

std::string failure_text(const Goal& goal, const report::Style& style) {
  std::string run = report::break_text(goal.failure, style);
  if (goal.counterexample.empty()) return run;
  return run + report::wrap("The smallest case that fails: " + goal.counterexample);
}

std::string hint_text(const Goal& goal, int levels, const report::Style& style) {
  constexpr std::array<const char*, kHintLevels> kKinds{"a question", "the idea",
                                                        "the shape of the code"};
  const FaultInfo* const fault = find_fault(goal.name);
  const auto& own = goal.failure.diagnosis.hints;
  const auto& hints =
      !own[0].empty()
          ? own
          : (fault != nullptr ? fault->hint(goal.failure.invariant) : kGeneralHint).levels;
  std::string text;
  for (int level = 1; level <= levels; ++level) {
    const auto index = static_cast<std::size_t>(level - 1);
    const std::string_view hint = hints.at(index);
    text +=
        '\n' + style.strong(fmt::format("Hint {} of {}, {}:", level, kHintLevels, kKinds[index]));
    text += '\n' + (level == kHintLevels ? code_text(hint) : report::wrap(hint, 2));
  }
  return text;
}

bool Hints::more(const Goal& goal) {
  if (std::exchange(subject_, subject_of(goal)) != subject_of(goal)) levels_ = 0;
  return std::exchange(levels_, std::min(levels_ + 1, kHintLevels)) < kHintLevels;
}

std::string Hints::text(const Goal& goal, const report::Style& style) const {
  return subject_ == subject_of(goal) ? hint_text(goal, levels_, style) : "";
}

}  // namespace poolbook::workbook
