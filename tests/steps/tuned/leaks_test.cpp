/// @file
/// Leak detection.
#include <source_location>
#include <string>
#include <vector>

#include "rig.hpp"

namespace poolbook::tuned_test {
namespace {

TEST(Leaks, AnOldLoanIsReportedOnceWithItsAgeAndLine) {
  std::vector<Leak> leaks;
  Rig rig(2, {.leak_threshold = 30s, .on_leak = [&](const Leak& leak) { leaks.push_back(leak); }});
  rig.fill(2);
  const auto above = std::source_location::current();
  const ThingLease lease = rig.pool.acquire(0ms);
  rig.maintain_after(29s);
  EXPECT_THAT(leaks, IsEmpty());
  rig.maintain_after(2s);
  rig.maintain_after(1h);
  ASSERT_EQ(leaks.size(), 1U);
  EXPECT_EQ(leaks[0].age, 31s);
  EXPECT_STREQ(leaks[0].where.file_name(), above.file_name());
  EXPECT_EQ(leaks[0].where.line(), above.line() + 1);
}

TEST(Leaks, EachLoanOfAnObjectCountsAfreshEvenIfTheReportThrows) {
  Rig rig(1, {.leak_threshold = 30s, .on_leak = [](const Leak&) { throw Hook::destroy; }});
  for (const Duration held : {30s, 20s, 20s, 30s}) {
    const ThingLease lease = rig.pool.acquire(0ms);
    rig.maintain_after(held);
  }
  EXPECT_EQ(rig.pool.stats().leaks, 2U);
}

TEST(Leaks, GoToStandardErrorByDefault) {
  const auto printed = [](Duration threshold) {
    Rig rig(1, {.leak_threshold = threshold});
    const ThingLease lease = rig.pool.acquire(0ms);
    testing::internal::CaptureStderr();
    rig.maintain_after(2s);
    return testing::internal::GetCapturedStderr();
  };
  EXPECT_THAT(printed(1s), AllOf(HasSubstr("leaks_test.cpp:"), HasSubstr("for 2000 ms")));
  EXPECT_EQ(printed(0s), "");
}

TEST(Leaks, ATimeoutNamesTheOldestHolders) {
  const auto expect_timeout = [](Duration threshold, const auto& message) {
    Rig rig(7, {.leak_threshold = threshold});
    const ThingLease oldest = rig.pool.acquire(0ms);
    rig.advance(3s);
    const auto others = rig.hold(6);
    EXPECT_THAT([&] { rig.borrow_once(); }, ThrowsMessage<TimeoutError>(message));
  };
  expect_timeout(1min, testing::ContainsRegex(
                           "held by [^,]*leaks_test.cpp:[0-9]+ for 3000 ms, .*, and 2 more$"));
  expect_timeout(0s, Not(HasSubstr("held by")));
}

}  // namespace
}  // namespace poolbook::tuned_test
