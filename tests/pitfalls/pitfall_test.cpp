// The near misses prove that every check can fail.
#include "driver/pitfall.hpp"

#include <gmock/gmock.h>

#include "driver/run.hpp"
#include "support/names.hpp"
#include "support/pitfalls.hpp"

namespace poolbook::test {
namespace {

class Pitfalls : public testing::TestWithParam<Pitfall> {};

TEST_P(Pitfalls, BreakTheirFaultAndInvariant) {
  const Pitfall& pitfall = GetParam();
  const Check check = run(pool_with(pitfall), {.only = {pitfall.fault}}).checks.at(0);
  ASSERT_EQ(check.verdict, Verdict::breaks);
  EXPECT_EQ(about(check.failure.invariant).name, about(pitfall.invariant).name)
      << check.failure.sentence;
  EXPECT_LE(check.failure.trace.size(), find_fault(pitfall.fault)->headline ? 15U : 25U);

  // The reduced search loses no break, and finds the one that the plain search finds first.
  const Request plain{.only = {pitfall.fault}, .detail = Detail::none, .reduced = false};
  EXPECT_EQ(run(pool_with(pitfall), plain).checks.at(0).failure.replay, check.failure.replay);
}

INSTANTIATE_TEST_SUITE_P(, Pitfalls, testing::ValuesIn(pitfalls_of_the_course()),
                         [](const auto& test) { return identifier(test.param.name); });
INSTANTIATE_TEST_SUITE_P(Thorough, Pitfalls, testing::ValuesIn(pitfalls_of_the_tuned_pool()),
                         [](const auto& test) { return identifier(test.param.name); });

TEST(Trace, ReachesIntoThePoolsOtherHeaders) {
  const Report result = run(pool_with(pitfall_called("evicts-a-loan")), {.only = {"eviction"}});
  EXPECT_THAT(result.checks.at(0).failure.trace.back().where.file, testing::StartsWith("detail/"));
}

TEST(Catalogue, EveryFaultNamesAPitfallOfItsOwn) {
  for (const FaultInfo* fault : faults_for(kTuned)) {
    EXPECT_EQ(pitfall_called(fault->pitfall).fault, fault->name);
    EXPECT_FALSE(fixing_lines(fault->name).empty()) << fault->name;
  }
}

TEST(Catalogue, EveryInvariantIsBrokenBySomePitfall) {
  for (const InvariantInfo& info : kInvariants) {
    EXPECT_THAT(pitfalls(), testing::Contains(testing::Field(&Pitfall::invariant, info.invariant)))
        << info.name;
  }
}

}  // namespace
}  // namespace poolbook::test
