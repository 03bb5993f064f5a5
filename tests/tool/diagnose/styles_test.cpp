// Mistakes in pools that keep their state in other ways than the references do.
#include <gmock/gmock.h>

#include "driver/run.hpp"
#include "support/edit.hpp"
#include "support/program.hpp"

namespace poolbook::test {
namespace {

using testing::Contains, testing::Field, testing::HasSubstr, testing::Not;

Break first_break_of(const char* file, int step, const char* fault) {
  const PoolFile pool{root() / "tests/pools/mistakes" / file, step};
  return run(pool, {.only = {fault}, .detail = Detail::full}).checks.at(0).failure;
}

auto names_line(const char* text) { return Contains(Field(&Location::source, HasSubstr(text))); }

TEST(OtherStyles, EachUseOfAnAtomicHasItsLine) {
  const Break failure = first_break_of("tests_then_counts.hpp", 2, "overload");
  std::vector<std::string> updates;
  for (const Event& row : failure.trace) {
    if (row.what.kind == protocol::Kind::updates_atomic) updates.push_back(row.where.source);
  }
  EXPECT_THAT(updates, testing::AllOf(testing::SizeIs(3), testing::Each(HasSubstr("fetch_add"))));
  EXPECT_EQ(failure.diagnosis.cause, "unknown") << failure.diagnosis.sentence;
  EXPECT_THAT(failure.diagnosis.lines, names_line("active.load()"));
}

TEST(OtherStyles, AnObjectThatIsHandedOverAndListedIsBlamedOnTheListing) {
  const Diagnosis found = first_break_of("hands_over_and_lists.hpp", 2, "overload").diagnosis;
  EXPECT_EQ(found.cause, "still-idle");
  EXPECT_THAT(found.lines, names_line("spare_.push_back"));
  EXPECT_THAT(found.lines, Not(names_line("pop_front")));
}

TEST(OtherStyles, ASlotIsFreedOnlyAfterItsMakeHasFailed) {
  const Diagnosis found = first_break_of("vacates_silently.hpp", 4, "failing-make").diagnosis;
  EXPECT_EQ(found.cause, "no-notify");
  EXPECT_THAT(found.lines, names_line("= State::Vacant"));
  EXPECT_THAT(found.lines, Not(names_line("waiting_")));
}

// It changes no member as it lends, so only its writes tell.
std::string flags_text() { return read_file(root() / "tests/pools/mistakes/flags.hpp"); }

Diagnosis of_flags_with(const char* right, const char* wrong, const std::string& fault) {
  const Scratch folder;
  const std::string text = replaced(flags_text(), right, wrong);
  return run({folder.write("pool.hpp", text), 2}, {.only = {fault}}).checks.at(0).failure.diagnosis;
}

TEST(OtherStyles, AReleaseThatMarksOnlyACopyKeepsNothing) {
  const Diagnosis found = of_flags_with("auto& lent", "auto lent", "churn");
  EXPECT_EQ(found.cause, "not-kept") << found.sentence;
  EXPECT_THAT(found.lines, names_line("auto lent"));
  EXPECT_THAT(found.lines, Not(names_line("notify_one")));
}

TEST(OtherStyles, ALoanThatLeavesNoMarkIsStillIdle) {
  const Diagnosis found = of_flags_with("slot.busy = true;", "slot.busy == true;", "churn");
  EXPECT_EQ(found.cause, "still-idle") << found.sentence;
  EXPECT_THAT(found.lines, names_line("if (!slot.busy)"));
}

TEST(OtherStyles, AReleaseThatWritesTheWrongValueProvesNothing) {
  EXPECT_EQ(of_flags_with("busy = false", "busy = true", "churn").cause, "unknown");
}

TEST(OtherStyles, AMissingNotifyIsBlamedOnTheWriteThatNeedsIt) {
  EXPECT_THAT(of_flags_with("freed_.notify_one();", "", "overload").lines,
              names_line("busy = false"));
}

TEST(OtherStyles, ADestructorThatNobodyWroteHasNoLine) {
  const Scratch folder;
  std::string text = replaced(flags_text(), "bool busy;", "bool busy; std::unique_ptr<T> owner;");
  text = replaced(text, "lent.busy = false;", "Slot{object, false, std::unique_ptr<T>(object)};");
  const Report report = run({folder.write("pool.hpp", text), 2}, {.only = {"churn"}});
  const Diagnosis& found = report.checks.at(0).failure.diagnosis;
  EXPECT_THAT(found.lines, names_line("std::unique_ptr<T>(object)"));
  EXPECT_THAT(found.lines, Not(names_line("struct Slot")));
}

TEST(OtherStyles, AMakeInsideBracesKeepsItsLine) {
  const Scratch folder;
  std::string text = replaced(flags_text(), "< cap_", "<= cap_");
  text = replaced(text, "bool busy;", "bool busy; std::unique_ptr<T> owner;");
  text = replaced(text, "return slots_.emplace_back(Slot{make_().release(), true}).object;",
                  "{\n slots_.push_back({nullptr, true, make_()});\n"
                  "return slots_.back().object = slots_.back().owner.release();\n }");
  const Report report = run({folder.write("pool.hpp", text), 2}, {.only = {"overload"}});
  EXPECT_THAT(report.checks.at(0).failure.trace.back().where.source, HasSubstr("make_()"));
}

}  // namespace
}  // namespace poolbook::test
