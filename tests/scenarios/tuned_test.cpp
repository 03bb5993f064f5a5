// The tuned pool, graded by the same checker as the four steps.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <string>
#include <tuple>

#include "driver/run.hpp"
#include "report/check_text.hpp"
#include "support/program.hpp"

namespace poolbook::test {
namespace {

void expect_all_hold(const PoolFile& pool, std::size_t faults) {
  const Report result = run(pool);
  EXPECT_EQ(result.checks.size(), faults);
  EXPECT_TRUE(result.passed()) << report::checks_text(result, {});
  for (const Check& check : result.checks) {
    EXPECT_EQ(check.verdict, Verdict::holds) << check.fault << ": " << check.failure.sentence;
    EXPECT_FALSE(check.cut_short) << check.fault;
  }
}

TEST(TunedFaults, AllHold) { expect_all_hold(reference(kTuned), 15 + 9); }

class TunedPolicies : public testing::TestWithParam<std::tuple<std::string, std::string>> {};

TEST_P(TunedPolicies, PassStep4) {
  constexpr std::string_view kConfigured = R"(
#include <poolbook/pool.hpp>
template <class T>
struct Configured : poolbook::Pool<T> {{
  Configured(poolbook::Lifecycle<T> lifecycle, std::size_t cap)
      : poolbook::Pool<T>(std::move(lifecycle), cap,
                          {{.idle_order = poolbook::IdleOrder::{},
                           .waiter_policy = poolbook::WaiterPolicy::{}}}) {{}}
}};
)";
  const auto& [order, waiters] = GetParam();
  const Scratch folder;
  const auto file = folder.write("configured.hpp", fmt::format(kConfigured, order, waiters));
  expect_all_hold({file, kSteps, "Configured"}, 15);
}

INSTANTIATE_TEST_SUITE_P(, TunedPolicies,
                         testing::Combine(testing::Values("lifo", "fifo"),
                                          testing::Values("fifo", "barging")),
                         [](const auto& test) {
                           return std::get<0>(test.param) + "_idle_" + std::get<1>(test.param) +
                                  "_waiters";
                         });

}  // namespace
}  // namespace poolbook::test
