// The contract's matrix, cell for cell. A known bug passes by breaking the right invariant.
#include <gmock/gmock.h>

#include <array>
#include <map>
#include <string>
#include <tuple>

#include "driver/matrix.hpp"
#include "support/names.hpp"

namespace poolbook::test {
namespace {

using Row = std::pair<std::string, std::array<std::string, kSteps>>;

const std::vector<Row> kContract{
    {"churn", {"ok", "ok", "ok", "ok"}},
    {"overload", {"bounded", "ok", "ok", "ok"}},
    {"data-race", {"safe", "ok", "ok", "ok"}},
    {"spurious-wakeup", {"-", "ok", "ok", "ok"}},
    {"stolen-wakeup", {"-", "ok", "ok", "ok"}},
    {"double-release", {"exclusive", "exclusive", "ok", "ok"}},
    {"foreign-release", {"owned", "owned", "ok", "ok"}},
    {"stale-release", {"exclusive", "exclusive", "exclusive", "ok"}},
    {"leak", {"conserved", "conserved", "conserved", "ok"}},
    {"exhaustion", {"-", "prompt", "prompt", "ok"}},
    {"dirty-object", {"clean", "clean", "clean", "ok"}},
    {"dead-object", {"clean", "clean", "clean", "ok"}},
    {"broken-reset", {"clean", "clean", "clean", "ok"}},
    {"failing-make", {"ok", "conserved", "conserved", "ok"}},
    {"slow-hook", {"-", "prompt", "prompt", "ok"}},
};

std::string cell(const Check& check) {
  if (check.verdict == Verdict::breaks) return std::string(about(check.failure.invariant).name);
  return check.verdict == Verdict::holds ? "ok" : "-";
}

class Cell : public testing::TestWithParam<std::tuple<int, Row>> {};

TEST_P(Cell, IsAsInTheContract) {
  const auto& [step, row] = GetParam();
  const Check check = run(reference(step), {.only = {row.first}}).checks.at(0);
  EXPECT_EQ(cell(check), row.second.at(static_cast<std::size_t>(step - 1)))
      << check.failure.sentence;
  if (check.verdict == Verdict::holds) {
    EXPECT_GT(check.schedules, 0U);
    EXPECT_EQ(check.bound, kDefaultBound);
    EXPECT_FALSE(check.cut_short);
    EXPECT_EQ(check.search, Search::complete);
  }
  if (check.verdict != Verdict::breaks) return;
  if (find_fault(row.first)->headline) {
    EXPECT_LE(check.failure.trace.size(), 15U);
  }
  const Check again = replay(reference(step), Token::parse(check.failure.replay)).checks.at(0);
  EXPECT_EQ(again.failure.sentence, check.failure.sentence);
  EXPECT_EQ(again.failure.trace.size(), check.failure.trace.size());
}

INSTANTIATE_TEST_SUITE_P(, Cell,
                         testing::Combine(testing::Range(1, kSteps + 1),
                                          testing::ValuesIn(kContract)),
                         [](const auto& test) {
                           return "step" + std::to_string(std::get<0>(test.param)) + '_' +
                                  identifier(std::get<1>(test.param).first);
                         });

TEST(Matrix, HasTheContractsRowsAndShowsTheSpuriousWakeupsBefore) {
  const Matrix matrix = measure_matrix();
  ASSERT_EQ(matrix.pools.size(), 4U);
  for (const Report& pool : matrix.pools) {
    EXPECT_TRUE(pool.passed()) << pool.step;
    ASSERT_EQ(pool.checks.size(), kContract.size());
    for (std::size_t row = 0; row < kContract.size(); ++row) {
      EXPECT_EQ(pool.checks[row].fault, kContract[row].first);
    }
  }
  ASSERT_EQ(matrix.near_misses.size(), 1U);
  EXPECT_EQ(matrix.near_misses[0].check.fault, "spurious-wakeup");
  EXPECT_EQ(cell(matrix.near_misses[0].check), "bounded");
}

TEST(Matrix, ADeeperBoundSearchesMore) {
  const auto at = [](int bound) {
    return run(reference(2), {.only = {"overload"}, .bound = bound}).checks.at(0);
  };
  EXPECT_LT(at(0).schedules, at(1).schedules);
  EXPECT_LT(at(1).schedules, at(2).schedules);
  EXPECT_EQ(at(3).bound, 3);
}

}  // namespace
}  // namespace poolbook::test
