// `play`, on a terminal.
#include <gmock/gmock.h>

#include <regex>

#include "support/program.hpp"
#include "tool/workbook/drafts.hpp"
#include "tool/workbook/session.hpp"

namespace poolbook::test {
namespace {

using testing::HasSubstr;

std::string screen_after(Session& game, std::string_view key) {
  game.press(key);
  const std::string screen = game.await("q quit");
  return screen.substr(screen.find(" against "));
}

// Does what each hint says, and returns the last screen.
std::string follow_hints(Session& game) {
  std::string screen;
  while (screen.find("You broke it") == std::string::npos) {
    game.press("h");
    const std::string hint = game.await("Try .\\.\n.*q quit");
    screen = screen_after(game, hint.substr(hint.rfind("Try ") + 4, 1));
  }
  return screen;
}

TEST(Play, TheHintsLeadToABreakThatCheckRepeats) {
  const Scratch folder;
  folder.write("step2.hpp", pitfall_text("if-for-while"));
  Session game({"play", "spurious-wakeup", "step2.hpp"}, folder.path());
  game.await("spurious-wakeup against step2.hpp[^]*q quit");
  const std::string screen = follow_hints(game);
  EXPECT_THAT(screen, HasSubstr("breaks `bounded`"));
  game.press("q");
  EXPECT_EQ(game.finish(), 0);
  EXPECT_TRUE(game.is_cooked());

  std::smatch token;
  ASSERT_TRUE(std::regex_search(screen, token, std::regex("token: (\\S+)")));
  const Exit replay =
      run_program({"check", "step2.hpp", "--step", "2", "--replay", token[1]}, folder.path());
  EXPECT_EQ(replay.status, 1);
  EXPECT_THAT(replay.output, HasSubstr("breaks `bounded`"));
}

TEST(Play, TheChoiceDecidesAndCanBeUndone) {
  Session game({"play", "stolen-wakeup"}, root());
  game.await("Pick a story[^]*q quit");
  const std::string crossroads = screen_after(game, "1");
  EXPECT_THAT(screen_after(game, "1"), HasSubstr("You broke it"));
  EXPECT_EQ(screen_after(game, "u"), crossroads);
  EXPECT_THAT(screen_after(game, "2"), HasSubstr("B acquires #1"));
  EXPECT_THAT(screen_after(game, "r"), HasSubstr("Pick a story"));
}

TEST(Play, AReferenceSurvives) {
  Session game({"play", "stolen-wakeup", "--step", "2"}, root());
  game.await("q quit");
  game.press("h");
  game.await("The search finds no way to break it[^]*q quit");
  std::string screen = screen_after(game, "1");
  while (screen.find("What happens next") != std::string::npos) screen = screen_after(game, "1");
  EXPECT_THAT(screen, HasSubstr("The pool survives this run"));
}

TEST(Play, AFileOfAnyNameGetsTheStepThatItFits) {
  const Scratch folder;
  folder.write("my pool.hpp", starter_text(2));
  Session game({"play", "overload", "my pool.hpp"}, folder.path());
  game.await("overload against my pool.hpp[^]*q quit");
  EXPECT_THAT(follow_hints(game), HasSubstr("breaks `bounded`"));
}

TEST(Play, RefusesAFaultThatCannotHappen) {
  const Exit exit = run_program({"play", "spurious-wakeup", "--step", "1"});
  EXPECT_EQ(exit.status, 2);
  EXPECT_THAT(exit.output, HasSubstr("spurious-wakeup cannot happen at step 1"));
}

}  // namespace
}  // namespace poolbook::test
