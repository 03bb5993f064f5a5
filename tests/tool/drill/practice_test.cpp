// The dialogue, and the history that steers it.
#include "drill/practice.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <sstream>

#include "drill/history.hpp"
#include "support/program.hpp"

namespace poolbook::test {
namespace {

using drill::Drill;
using drill::History;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::Pair;

Drill step_2_drill(const std::string& mistake) {
  return drill::first_drill(1, [&](const Drill& drill) {
    return drill.step == 2 && (drill.bug ? drill.bug->name : "") == mistake;
  });
}

struct Sitting : testing::Test {
  std::string play(const Drill& first, const std::string& input) {
    std::istringstream typed(input);
    const auto say = [&](std::string_view text) {
      shown += text;
      if (on_text) on_text(text);
    };
    drill::Practice{history, scratch.path(), {2}, first.seed, 1, say}.run(typed);
    return shown;
  }

  Scratch scratch;
  std::filesystem::path history = scratch.path() / "state/drills.json";
  std::string shown;
  std::function<void(std::string_view)> on_text;
};

TEST_F(Sitting, ALearnerFindsTheLineSeesTheRunAndMendsIt) {
  const Drill drill = step_2_drill("if-for-while");
  const std::string file = fmt::format("drill-{}.hpp", drill.seed);
  on_text = [&](std::string_view text) {
    if (text.starts_with("Not yet")) scratch.write(file, drill.mended);
  };
  play(drill, fmt::format("0\n12 13\n {} \r\nm\ns\n\n\n\nq\n", drill.bug->lines[0]));

  const std::size_t answer = shown.find("Right. The mistake is no-recheck");
  ASSERT_NE(answer, std::string::npos) << shown;
  EXPECT_THAT(shown.substr(0, answer), HasSubstr("Type one number"));
  EXPECT_THAT(shown.substr(0, answer), Not(HasSubstr(drill.bug->fault)));
  EXPECT_LT(shown.find("That breaks `", answer), shown.find("m to mend it"));
  EXPECT_THAT(shown, HasSubstr("+    while ("));
  EXPECT_THAT(shown, HasSubstr("Mended: it passes step 2."));
  EXPECT_NE(shown.find("a pool of step 2", answer), std::string::npos) << "no second drill";
  EXPECT_THAT(shown, testing::EndsWith("1 of 1 right.\n"));
}

TEST_F(Sitting, AMissIsKeptAndAnEarlierMendIsNotOverwritten) {
  const Drill drill = step_2_drill("if-for-while");
  const auto mine = scratch.write(fmt::format("drill-{}.hpp", drill.seed), "half done");
  EXPECT_THAT(play(drill, "Correct\nm\n"), HasSubstr("No. The mistake is no-recheck"));
  EXPECT_THAT(shown, HasSubstr("0 of 1 right. These will come back: no-recheck."));
  EXPECT_EQ(read_file(mine), "half done");
  EXPECT_THAT(drill::debts(drill::read_history(history)), ElementsAre(Pair("no-recheck", 2)));
}

TEST_F(Sitting, TheCheckerConfirmsACorrectPool) {
  EXPECT_THAT(play(step_2_drill(""), "20\nq\n"), HasSubstr("No. This pool is correct."));
  EXPECT_THAT(shown, HasSubstr("The checker agrees"));
  EXPECT_THAT(shown, testing::EndsWith("0 of 1 right.\n"));
}

TEST_F(Sitting, TheDrillIsShownBeforeTheCheckerStarts) {
  const Drill drill = step_2_drill("no-notify");
  const auto copy = cache() / "drills" / fmt::format("drill-{}.hpp", drill.seed);
  std::filesystem::remove(copy);
  bool in_time = false;
  on_text = [&](std::string_view text) {
    if (text.find("class Pool") != std::string::npos) in_time = !std::filesystem::exists(copy);
  };
  play(drill, "q\n");
  EXPECT_TRUE(in_time);
  EXPECT_TRUE(std::filesystem::exists(copy));
  EXPECT_FALSE(std::filesystem::exists(history));
}

TEST_F(Sitting, AFileThatIsNoHistoryIsNamedAndLeftAlone) {
  for (const auto& [text, complaint] : {std::pair{"my notes", "is not a history of drills"},
                                        {R"({"format": 2})", "needs a newer poolbook"}}) {
    const auto file = scratch.write("notes", text);
    const Exit exit = run_program({"drill", "--history", file});
    EXPECT_EQ(exit.status, 2);
    EXPECT_THAT(exit.output, HasSubstr(file.string() + ' ' + complaint));
    EXPECT_EQ(read_file(file), text);
  }
}

TEST(DrillHistory, TwoFindsPayOffAMiss) {
  History history{{1, "relock", false}, {2, "", false}, {3, "relock", true}, {4, "no-lock", true}};
  EXPECT_THAT(drill::debts(history), ElementsAre(Pair("relock", 1)));
  history.push_back({5, "relock", true});
  EXPECT_THAT(drill::debts(history), testing::IsEmpty());
}

TEST(DrillHistory, AMissedCauseComesBackAndCorrectDrillsStayAsLikely) {
  int before = 0;
  int after = 0;
  for (std::uint64_t chance = 0; chance < 50; ++chance) {
    const Drill plain = drill::next_drill({}, drill::all_steps(), chance);
    const Drill steered = drill::next_drill({{1, "wrong-lock", false}}, drill::all_steps(), chance);
    ASSERT_EQ(plain.bug.has_value(), steered.bug.has_value());
    before += plain.bug && plain.bug->cause == "wrong-lock" ? 1 : 0;
    after += steered.bug && steered.bug->cause == "wrong-lock" ? 1 : 0;
  }
  EXPECT_LE(before, 3);
  EXPECT_GE(after, 12);
}

TEST(DrillHistory, ADrillDoesNotComeTwice) {
  const std::uint64_t first = drill::next_drill({}, {3}, 7).seed;
  const Drill second = drill::next_drill({{first, "", true}}, {3}, 7);
  EXPECT_NE(second.seed, first);
  EXPECT_EQ(second.step, 3);
}

}  // namespace
}  // namespace poolbook::test
