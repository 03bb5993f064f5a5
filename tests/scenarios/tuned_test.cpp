// The tuned pool, graded by the same checker as the four steps.
#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "driver/run.hpp"
#include "report/check_text.hpp"
#include "support/program.hpp"

namespace poolbook::test {
namespace {

// No search may be cut short before `bound`.
void expect_all_hold(const PoolFile& pool, std::size_t faults, int bound,
                     const Request& request = {}) {
  const Report result = run(pool, request);
  EXPECT_EQ(result.checks.size(), faults);
  EXPECT_TRUE(result.passed()) << report::checks_text(result, {});
  for (const Check& check : result.checks) {
    EXPECT_EQ(check.verdict, Verdict::holds) << check.fault << ": " << check.failure.sentence;
    EXPECT_GE(check.bound, bound) << check.fault;
  }
}

PoolFile configured(const std::string& name, int step) {
  return {root() / "tests/scenarios/tuned_policies.hpp", step, name};
}

TEST(TunedFaults, AllHold) { expect_all_hold(reference(kTuned), 15 + 9, kDefaultBound); }

class OtherPolicies : public testing::TestWithParam<std::string> {};

TEST_P(OtherPolicies, PassStep4) { expect_all_hold(configured(GetParam(), kSteps), 15, 1); }

// A sample. The header says how to run every fault.
TEST_P(OtherPolicies, HoldBesideTheUpkeepThread) {
  const PoolFile pool = configured(GetParam(), kTuned);
  const std::vector<std::string> faults{"stolen-wakeup",   "close-racing-return",
                                        "failing-destroy", "failing-warmup",
                                        "eviction",        "refill"};
  expect_all_hold(pool, faults.size(), 1, {.only = faults, .bound = 1});
  const Report order = run(pool, {.only = {"overtaking"}, .bound = 1, .detail = Detail::none});
  EXPECT_EQ(order.passed(), GetParam().ends_with("HandOff"));
}

INSTANTIATE_TEST_SUITE_P(Thorough, OtherPolicies,
                         testing::Values("FifoHandOff", "LifoBarging", "FifoBarging"),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace poolbook::test
