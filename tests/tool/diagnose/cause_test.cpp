// A diagnosis names the mistake and its line, or nothing.
#include <gmock/gmock.h>

#include <map>

#include "driver/run.hpp"
#include "report/check_text.hpp"
#include "report/trace_text.hpp"
#include "support/edit.hpp"
#include "support/names.hpp"
#include "support/pitfalls.hpp"
#include "support/program.hpp"

namespace poolbook::test {
namespace {

using testing::Contains, testing::Field, testing::HasSubstr;

// Each pitfall of the four steps is here, or its cause is unknown.
const std::map<std::string, std::string> kCauses{{"assignment-drops-loan", "not-kept"},
                                                 {"checks-only-idle", "still-idle"},
                                                 {"discard-keeps-slot", "slot-lost"},
                                                 {"forgets-notify", "no-notify"},
                                                 {"frees-slot-before-destructor", "wrong-count"},
                                                 {"if-for-while", "no-recheck"},
                                                 {"ignores-an-empty-lease", "not-kept"},
                                                 {"ignores-its-timeout", "wrong-predicate"},
                                                 {"late-keeps-slot", "slot-lost"},
                                                 {"lease-stays-full", "still-idle"},
                                                 {"lends-null", "null-object"},
                                                 {"make-under-lock", "hook-under-lock"},
                                                 {"never-forgets-a-loan", "still-idle"},
                                                 {"never-waits", "wrong-predicate"},
                                                 {"no-destructor", "not-kept"},
                                                 {"no-reset", "no-reset"},
                                                 {"notifies-only-when-empty", "no-notify"},
                                                 {"notifies-only-when-full", "no-notify"},
                                                 {"records-no-loans", "still-idle"},
                                                 {"second-failure-is-silent", "no-notify"},
                                                 {"slot-back-without-notify", "no-notify"},
                                                 {"slot-stays-taken", "slot-lost"},
                                                 {"stays-idle", "still-idle"},
                                                 {"swallows-reset-error", "no-reset"},
                                                 {"timeout-keeps-waiting", "wrong-count"},
                                                 {"timeout-restarts", "restarts-timeout"},
                                                 {"unlocked-peek", "no-lock"},
                                                 {"unlocked-release", "no-lock"},
                                                 {"unlocked-stats", "no-lock"},
                                                 {"validates-only-on-return", "no-validate"}};

class PitfallCauses : public testing::TestWithParam<Pitfall> {};

TEST_P(PitfallCauses, AreRightOrUnknown) {
  const Pitfall& pitfall = GetParam();
  const Break failure = run(pool_with(pitfall), {.only = {pitfall.fault}}).checks.at(0).failure;
  EXPECT_EQ(failure.diagnosis.cause,
            kCauses.contains(pitfall.name) ? kCauses.at(pitfall.name) : "unknown")
      << failure.diagnosis.sentence;
  EXPECT_LE(failure.diagnosis.lines.size(), 3U);
  for (const std::string& row : lines_of(report::break_text(failure, {})))
    EXPECT_LE(row.size(), report::kWidth) << row;
}

INSTANTIATE_TEST_SUITE_P(, PitfallCauses, testing::ValuesIn(pitfalls_of_the_course()),
                         [](const auto& test) { return identifier(test.param.name); });

// A reference with `wrong` in place of `right`.
struct Mistake {
  const char* name;
  int step;
  const char* right;
  const char* wrong;
  const char* fault;
  const char* cause;
  const char* blamed;  // on one of the lines
  const char* says;
};

constexpr std::array kMistakes{
    Mistake{"another_mutex", 2, "std::lock_guard lock(mutex_);",
            "static std::mutex other; std::lock_guard lock(other);", "data-race", "wrong-lock",
            "idle_", "holding `mutex_`"},
    Mistake{"relock", 2, "++total_;", "std::lock_guard again(mutex_); ++total_;", "churn", "relock",
            "again", "`mutex_`"},
    Mistake{"early_return", 3,
            "std::lock_guard lock(mutex_);\n    if (borrowed_.erase(object) == 0) return;",
            "mutex_.lock();\n    if (borrowed_.erase(object) == 0) return;\n std::lock_guard "
            "lock(mutex_, std::adopt_lock);",
            "double-release", "never-unlocks", "== 0) return;", "without unlocking"},
    Mistake{"sleep_under_lock", 2, "available_.wait(lock);",
            "std::this_thread::sleep_for(std::chrono::hours(1));", "overload",
            "sleeps-holding-lock", "sleep_for", "still holding it"},
    Mistake{"or_for_and", 2, "idle_.empty() && total_", "idle_.empty() || total_", "churn",
            "wrong-predicate", "||", "`idle_` empty"},
    Mistake{"never_counted", 2, "++total_;", "", "overload", "wrong-count",
            "total_ ==", "never changes `total_`"},
    Mistake{"counted_twice", 2, "++total_;", "total_ += 2;", "overload", "wrong-count",
            "total_ += 2", "`total_`"},
    Mistake{"cap_off_by_one", 2, "max_size_(max_size)", "max_size_(max_size + 1)", "overload",
            "wrong-count", "max_size_", "`max_size_` = 2"},
    Mistake{"deleted_and_listed", 2, "idle_.push_back(object);",
            "all_.clear();\n idle_.push_back(object);", "churn", "use-after-free", "all_.clear()",
            "destroys #1"},
    Mistake{"half_the_timeout", 4, "+ timeout", "+ timeout / 2", "exhaustion", "unknown",
            "wait_until", "runs out before"},
    Mistake{"throw_from_reset", 4, "catch (...) {\n      object = nullptr;",
            "catch (const std::exception&) {\n      object = nullptr;", "broken-reset", "unknown",
            "lifecycle_.reset(", "reset throws NotAnException"},
};

class Mistakes : public testing::TestWithParam<Mistake> {};

TEST_P(Mistakes, AreNamedAtTheirLine) {
  const Mistake& mistake = GetParam();
  const Scratch folder;
  const std::string text =
      replaced(replaced(reference_text(mistake.step), mistake.right, mistake.wrong),
               "#include <vector>", "#include <vector>\n#include <thread>");
  const Report result =
      run({folder.write("pool.hpp", text), mistake.step}, {.only = {mistake.fault}});
  const Diagnosis& diagnosis = result.checks.at(0).failure.diagnosis;
  EXPECT_EQ(diagnosis.cause, mistake.cause) << diagnosis.sentence;
  EXPECT_THAT(diagnosis.lines, Contains(Field(&Location::source, HasSubstr(mistake.blamed))));
  EXPECT_THAT(diagnosis.sentence, HasSubstr(mistake.says));
  EXPECT_FALSE(diagnosis.hints[2].empty());
}

INSTANTIATE_TEST_SUITE_P(, Mistakes, testing::ValuesIn(kMistakes),
                         [](const auto& test) { return test.param.name; });

// The pool of step 2, with each pair's second text in place of its first.
Break break_of_step2_with(const std::vector<std::pair<const char*, const char*>>& edits,
                          const std::string& fault) {
  const Scratch folder;
  std::string text = reference_text(2);
  for (const auto& [right, wrong] : edits) text = replaced(text, right, wrong);
  return run({folder.write("pool.hpp", text), 2}, {.only = {fault}}).checks.at(0).failure;
}

TEST(Causes, ALoopThatReturnsBeforeItsLastTestHasSkippedNone) {
  const Break failure = break_of_step2_with(
      {{"while (idle_.empty() && total_ == max_size_) available_.wait(lock);",
        "for (;;) {\n if (!idle_.empty()) return idle_.back();\n"
        "if (idle_.size() + total_ < max_size_) break;\n available_.wait(lock);\n }"}},
      "stolen-wakeup");
  EXPECT_EQ(failure.diagnosis.cause, "unknown") << failure.diagnosis.sentence;
}

TEST(Variables, OfAForwardList) {
  const Break failure =
      break_of_step2_with({{"<vector>", "<vector>\n#include <forward_list>"},
                           {"std::vector<T*> idle_", "std::forward_list<T*> idle_"},
                           {"idle_.push_back", "idle_.push_front"},
                           {"idle_.back", "idle_.front"},
                           {"idle_.pop_back();", ""}},
                          "overload");
  EXPECT_EQ(failure.diagnosis.cause, "still-idle");
  EXPECT_THAT(report::break_text(failure, {}), HasSubstr("idle_=[#1]"));
}

TEST(Variables, ShowTheSlotThatAFailedMakeKeeps) {
  const Break failure = run(reference(3), {.only = {"failing-make"}}).checks.at(0).failure;
  std::vector<std::string> values;
  for (const Event& row : failure.trace) {
    for (const Variable& variable : row.variables) {
      if (variable.name == "total_") values.push_back(variable.value);
    }
  }
  EXPECT_THAT(values, testing::ElementsAre("1"));
  EXPECT_THAT(report::break_text(failure, {}), HasSubstr("total_=1"));
  EXPECT_THAT(failure.diagnosis.sentence, HasSubstr("still sees `total_` = 1"));
}

TEST(Variables, WithALongNameKeepTheirValue) {
  const Event row{.thread = "A",
                  .text = std::string(44, 'x'),
                  .where = {},
                  .objects = {},
                  .variables = {{"how_many_objects_have_been_made_so_far_", "12", {}}}};
  EXPECT_THAT(report::trace_text({row}, {}),
              testing::ContainsRegex(" \\.\\.\\.[a-z_]+so_far_=12\n"));
}

TEST(LongTrace, FitsOneScreen) {
  const Event row{.thread = "A", .text = "goes on", .where = {}, .objects = {}, .variables = {}};
  EXPECT_EQ(lines_of(report::trace_text(std::vector(40, row), {})).size(), 41U);
  const std::string text = report::trace_text(std::vector(400, row), {});
  EXPECT_EQ(lines_of(text).size(), 19U);
  EXPECT_THAT(text, HasSubstr("... 383 rows ..."));
}

TEST(LostObject, IsNotDrawnAsIdle) {
  const Break failure = break_of_step2_with({{"idle_.push_back(object);", ""}}, "churn");
  EXPECT_EQ(failure.diagnosis.cause, "not-kept");
  EXPECT_THAT(failure.trace.back().objects, Contains(Field(&ObjectState::place, "lost")));
}

TEST(Printable, DisarmsBothKindsOfControlCharacter) {
  EXPECT_EQ(report::printable("a\x1b[2J\xC2\x9B"
                              "b \xC3\xA9"),
            "a?[2J?b \xC3\xA9");
  EXPECT_EQ(report::printable("\x9B"), "\xEF\xBF\xBD");
}

}  // namespace
}  // namespace poolbook::test
