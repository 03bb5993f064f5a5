#include "report/matrix_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <climits>

#include "protocol/fault.hpp"

namespace poolbook::report {
namespace {

std::string cell(Verdict verdict, const Style& style) {
  const std::string text = fmt::format("{:<8}", mark(verdict));
  return verdict == Verdict::holds    ? style.good(text)
         : verdict == Verdict::breaks ? style.bad(text)
                                      : style.faint(text);
}

std::string near_miss_text(const NearMiss& miss, const Matrix& matrix, const Style& style) {
  const auto& checks = matrix.pools[static_cast<std::size_t>(miss.step - 1)].checks;
  const auto after = std::find_if(checks.begin(), checks.end(), [&](const Check& check) {
    return check.fault == miss.check.fault;
  });
  return fmt::format(
      "No step has the {} bug, so here is its pitfall, {}:\n  before  {}step {} with {}\n  after   "
      "{}step {} as it is\n\n",
      miss.check.fault, miss.name, cell(miss.check.verdict, style), miss.step, miss.mistake,
      cell(after->verdict, style), miss.step);
}

}  // namespace

std::string_view mark(Verdict verdict) {
  return verdict == Verdict::holds ? "ok" : verdict == Verdict::breaks ? "X" : "-";
}

std::string matrix_text(const Matrix& matrix, const Style& style) {
  std::string text =
      style.strong(fmt::format(
          "{:20}step 1  step 2  step 3  step 4\n{:20}reuse   bound   track   lease   the fix", "",
          "  fault")) +
      '\n';
  std::uint64_t schedules = 0;
  int bound = INT_MAX;
  bool cut_short = false;
  std::uint64_t unfinished = 0;
  for (std::size_t row = 0; row < matrix.pools[0].checks.size(); ++row) {
    const FaultInfo& fault = *find_fault(matrix.pools[0].checks[row].fault);
    const std::string name = fmt::format("{} {:18}", fault.headline ? '*' : ' ', fault.name);
    text += fault.headline ? style.strong(name) : name;
    for (const Report& pool : matrix.pools) {
      const Check& check = pool.checks[row];
      text += cell(check.verdict, style);
      schedules += check.schedules;
      if (check.verdict == Verdict::holds) bound = std::min(bound, check.bound);
      unfinished += check.search == Search::complete ? 0 : 1;
      cut_short = cut_short || check.cut_short;
    }
    text += (fault.headline ? style.strong(fault.fix) : std::string(fault.fix)) + '\n';
  }
  text += '\n' +
          style.faint("  ok holds    X breaks    - cannot happen    * start with these five") +
          "\n\n";
  for (const NearMiss& miss : matrix.near_misses) text += near_miss_text(miss, matrix, style);
  if (unfinished == 0)
    return text + wrap(fmt::format(
                      "Measured over {}. An ok means that no schedule of its stories breaks it.",
                      counted(schedules, "schedule")));
  return text +
         wrap(fmt::format("Measured over {}, with {} searched only up to {}{}.",
                          counted(schedules, "schedule"), counted(unfinished, "check"),
                          counted(static_cast<std::uint64_t>(std::max(bound, 0)), "disturbance"),
                          cut_short ? "; a deeper search was cut short" : ""));
}

}  // namespace poolbook::report
