#include "driver/matrix.hpp"

#include <algorithm>
#include <ranges>

#include "base/parallel.hpp"
#include "driver/pitfall.hpp"
#include "protocol/fault.hpp"

namespace poolbook {

Matrix measure_matrix(const Request& request) {
  Matrix matrix{std::vector<Report>(kSteps), {}};
  in_parallel(kSteps, [&](std::size_t turn) {
    const int step = kSteps - static_cast<int>(turn);  // the longest first
    matrix.pools[static_cast<std::size_t>(step - 1)] = run(reference(step), request);
  });
  for (std::size_t row = 0; row < matrix.pools[0].checks.size(); ++row) {
    const FaultInfo& fault = *find_fault(matrix.pools[0].checks[row].fault);
    const auto breaks = [row](const Report& pool) {
      return pool.checks[row].verdict == Verdict::breaks;
    };
    if (!fault.headline || std::any_of(matrix.pools.begin(), matrix.pools.end(), breaks)) continue;
    const Pitfall& pitfall = pitfall_called(fault.pitfall);
    Request one = request;
    one.only = {pitfall.fault};
    matrix.near_misses.push_back(
        {pitfall.name, pitfall.mistake, pitfall.step, run(pool_with(pitfall), one).checks.at(0)});
  }
  return matrix;
}

Showcase showcase(const std::string& fault, Request request) {
  const FaultInfo& info = fault_called(fault);
  request.only = {fault};
  const auto earlier =
      first_steps(step_numbered(info.from).in_course() && !info.needs_pitfall ? info.from - 1 : 0);
  for (const Step& step : std::views::reverse(earlier)) {
    Check check = run(reference(step.number), request).checks.at(0);
    if (check.verdict == Verdict::breaks)
      return {reference(step.number), nullptr, std::move(check)};
  }
  const Pitfall& pitfall = pitfall_called(info.pitfall);
  const PoolFile pool = pool_with(pitfall);
  return {pool, &pitfall, run(pool, request).checks.at(0)};
}

}  // namespace poolbook
