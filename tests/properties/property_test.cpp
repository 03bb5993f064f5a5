// Each step's property holds for that step. On the step before, it fails and shrinks.
#include "protocol/fault.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <string>

#include "driver/pitfall.hpp"
#include "driver/run.hpp"

namespace poolbook::test {
namespace {

Property model_on(const PoolFile& pool, int model, std::uint64_t seed) {
  const std::string name(step_numbered(model).model);
  return run(pool, {.only = {name}, .seed = seed}).properties.at(0);
}

// Step 1 has no step before it, so its property meets the pool that never reuses.
PoolFile before(int step) {
  return step == 1 ? pool_with(pitfall_called("never-reuses")) : reference(step - 1);
}

class Model : public testing::TestWithParam<int> {};

TEST_P(Model, HoldsForItsStep) {
  for (const std::uint64_t seed : {1U, 2U, 3U}) {
    const Property property = model_on(reference(GetParam()), GetParam(), seed);
    EXPECT_EQ(property.verdict, Verdict::holds) << property.counterexample;
    EXPECT_GE(property.cases, 50U);
    EXPECT_EQ(property.seed, seed);
  }
}

TEST_P(Model, FailsAndShrinksOnTheStepBefore) {
  const PoolFile pool = before(GetParam());
  for (const std::uint64_t seed : {1U, 2U, 3U}) {
    const Property property = model_on(pool, GetParam(), seed);
    ASSERT_EQ(property.verdict, Verdict::breaks);
    EXPECT_LE(std::ranges::count(property.counterexample, ','), 4) << property.counterexample;
    const Report again = replay(pool, Token::parse(property.failure.replay));
    EXPECT_EQ(again.properties.at(0).counterexample, property.counterexample);
  }
}

INSTANTIATE_TEST_SUITE_P(, Model, testing::Range(1, kSteps + 1),
                         [](const auto& test) { return "step" + std::to_string(test.param); });

TEST(Workload, FindsALostWakeup) {
  const Report report = run(pool_with(pitfall_called("notifies-only-when-empty")),
                            {.only = {std::string(kWorkloadProperty)}});
  ASSERT_EQ(report.properties.at(0).verdict, Verdict::breaks);
  EXPECT_EQ(report.properties[0].failure.invariant, Invariant::prompt);
}

}  // namespace
}  // namespace poolbook::test
