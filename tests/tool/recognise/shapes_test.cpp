// How a class is recognised, and what is asked where it cannot be.
#include <gmock/gmock.h>

#include "driver/own_shape.hpp"
#include "driver/run.hpp"
#include "report/recognised_text.hpp"
#include "support/program.hpp"

namespace poolbook::test {
namespace {

using testing::AllOf, testing::HasSubstr, testing::Not;

PoolFile shape(const std::string& name, const OwnShape& own = {}) {
  return {root() / "tests/pools/own/shapes.hpp", kOwnShape, name, own};
}

auto asks(const std::string& words) { return testing::ThrowsMessage<Question>(HasSubstr(words)); }

TEST(Shapes, SettingsGetTheCapAndKeepTheirOtherDefaults) {
  EXPECT_THAT(draft_adapter(shape("Configured")),
              AllOf(HasSubstr("max_total = int(cap)"), HasSubstr("min_idle = (cap + 1) / 2"),
                    HasSubstr("max_wait = timeout"), Not(HasSubstr("idle_timeout")),
                    HasSubstr("pool.checkIn(object.release())")));
}

TEST(Shapes, AFactoryAnOutParameterAndSeconds) {
  EXPECT_THAT(draft_adapter(shape("OutParameter")),
              AllOf(HasSubstr("new Conn(\"poolbook\", poolbook::serial())"),
                    HasSubstr("acquire(std::chrono::seconds timeout)"),
                    HasSubstr("pool.take(object, timeout.count())")));
}

TEST(Shapes, ASingletonThatLendsReferences) {
  EXPECT_THAT(draft_adapter(shape("Single")),
              AllOf(HasSubstr("pool(*Single::instance())"), HasSubstr(", int(cap));"),
                    HasSubstr("&pool.get()"), HasSubstr("pool.put(*object)"),
                    HasSubstr("pool.shutdown()")));
}

TEST(Shapes, WhatIsUncertainIsAskedAndAFlagAnswers) {
  EXPECT_THAT([] { draft_adapter(shape("")); }, asks("--class"));
  EXPECT_THAT([] { draft_adapter(shape("TwoWays")); }, asks("borrowReader or borrowWriter"));
  EXPECT_THAT(draft_adapter(shape("TwoWays", {.acquire = "borrowWriter"})),
              HasSubstr("pool.borrowWriter()"));
  EXPECT_THAT([] { draft_adapter(shape("TwoNumbers")); }, asks("--cap alpha"));
  EXPECT_THAT(draft_adapter(shape("TwoNumbers", {.cap = "alpha"})), HasSubstr("pool(int(cap))"));
}

TEST(Shapes, NumbersWithAFixedCapAndNoLock) {
  const Report result = run(shape("Spots"), {.only = {"churn", "data-race"}, .bound = 1});
  EXPECT_EQ(result.recognised->when_full, WhenFull::refuses);
  EXPECT_EQ(result.recognised->habits.fixed_cap, 3U);
  EXPECT_EQ(result.checks[0].verdict, Verdict::holds);
  EXPECT_EQ(result.checks[1].verdict, Verdict::breaks);
  EXPECT_THAT(report::standing_text(result), HasSubstr("meant for one thread"));
}

TEST(Shapes, AConstructorThatSleepsIsNoLostWakeup) {
  EXPECT_TRUE(run(shape("SlowToConnect"), {.only = {"overload"}, .bound = 1}).passed());
  EXPECT_THAT([] { run(shape("SlowToConnect"), {.require = {"failing-make"}}); },
              testing::ThrowsMessage<NoVerdict>(HasSubstr("poolbook::Object")));
}

TEST(Shapes, ABaseClassLetsMakingFail) {
  Request request{.only = {"failing-make"}, .bound = 0};
  EXPECT_TRUE(run(shape("WithBase"), request).passed());
  request.require = request.only;
  const Report result = run(shape("WithBase"), request);
  EXPECT_FALSE(result.passed());
  EXPECT_EQ(result.checks[0].failure.invariant, Invariant::conserved);
}

}  // namespace
}  // namespace poolbook::test
