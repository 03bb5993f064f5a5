// The whole course, from the first starter to the last reference.
#include "workbook/course.hpp"

#include <gmock/gmock.h>

#include "driver/run.hpp"
#include "protocol/fault.hpp"
#include "support/program.hpp"
#include "tool/workbook/drafts.hpp"
#include "workbook/standing.hpp"

namespace poolbook::test {
namespace {

using workbook::Goal;
using workbook::Standing;

Standing assessed(const PoolFile& file) {
  Standing standing = assess(Standing(file));
  EXPECT_EQ(standing.problem, "");
  return standing;
}

std::vector<std::string> failures(const Standing& standing) {
  std::vector<std::string> names;
  for (const Goal& goal : standing.goals) {
    if (goal.breaks()) names.push_back(goal.name);
  }
  return names;
}

class Course : public testing::TestWithParam<int> {};

TEST_P(Course, TheStarterFailsWhatItsStepMends) {
  const Standing standing = assessed(workbook::starter(GetParam()));
  for (const Goal& goal : standing.goals) {
    const FaultInfo* fault = find_fault(goal.name);
    const bool its_own = fault == nullptr || fault->from == GetParam() ||
                         (step_numbered(GetParam()).in_parts && fault->part != 0);
    EXPECT_EQ(goal.breaks(), its_own) << goal.name;
  }
}

TEST_P(Course, TheReferencePasses) {
  const Standing standing = assessed(reference(GetParam()));
  EXPECT_THAT(failures(standing), testing::IsEmpty());
  EXPECT_TRUE(standing.passed());
}

INSTANTIATE_TEST_SUITE_P(, Course, testing::Range(1, kSteps + 1),
                         [](const auto& test) { return "step" + std::to_string(test.param); });

TEST(ASaveThatBreaksAPassingPool, ShowsTheBreakOfTheFullSearch) {
  Standing standing(pool_with(pitfall_called("make-under-lock")));
  for (Goal& goal : standing.goals) goal.earlier = Verdict::holds;
  standing = assess(standing);
  for (const Check& check : run(standing.file, {.only = failures(standing)}).checks)
    EXPECT_EQ(standing.goal(check.fault).failure.replay, check.failure.replay);
  EXPECT_THAT(failures(standing), testing::Contains("slow-hook"));
  EXPECT_TRUE(standing.goal("churn").holds());
}

TEST(Parts, EachLeavesFewerFailuresAndLeadsToTheNext) {
  const Scratch folder;
  Standing standing = assessed(workbook::starter(4));
  for (const workbook::Part& part : workbook::parts()) {
    SCOPED_TRACE(part.title);
    const Goal* next = standing.next_failure();
    ASSERT_NE(next, nullptr);
    EXPECT_EQ(workbook::part_mending(next->name, next->failure.invariant), &part) << next->name;

    const std::vector<std::string> before = failures(standing);
    const std::string text = step4_after(static_cast<std::size_t>(part.number));
    standing = assessed({folder.write("step4.hpp", text), 4});
    EXPECT_THAT(failures(standing), testing::IsSubsetOf(before));
    EXPECT_LT(failures(standing).size(), before.size());
  }
  EXPECT_THAT(failures(standing), testing::IsEmpty());
}

}  // namespace
}  // namespace poolbook::test
