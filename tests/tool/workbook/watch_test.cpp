// `watch`, as a learner meets it: on a terminal, with an editor beside it.
#include <gmock/gmock.h>
#include <sys/stat.h>

#include <fstream>

#include "support/program.hpp"
#include "tool/workbook/drafts.hpp"
#include "tool/workbook/session.hpp"

namespace poolbook::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Watch, LeadsFromAnEmptyFolderToTheSecondStep) {
  const Scratch home;
  Session watch({"watch"}, home.path());
  EXPECT_THAT(watch.await("1 reuse 0/2.*\nEdit and save: workbook/step1.hpp fails churn"),
              HasSubstr("  step1.hpp\n"));  // the diagnosis quotes a line

  watch.press("n");
  watch.await("Step 1 does not pass yet");
  watch.press("h");
  EXPECT_THAT(watch.await("Hint 1 of 3[^]*q quit"), Not(HasSubstr("Hint 2")));
  watch.press("hhh");
  watch.await("Hint 3 of 3[^]*`poolbook solution 1` shows the reference");
  watch.press("l");
  watch.await("X +churn +breaks `reused`[^]*--replay churn:");
  watch.press("r");
  watch.await("The failure[^]*Page 1 of");

  home.write("workbook/step1.hpp", reference_text(1));
  EXPECT_THAT(watch.await("Press n for step 2"), HasSubstr("That save fixed churn, step1-model."));
  watch.press("n");
  watch.await(R"(1 reuse done +\[2 bound.*\nEdit and save: workbook/step2.hpp fails overload)");
  watch.press("q");
  EXPECT_EQ(watch.finish(), 0);
  EXPECT_TRUE(watch.is_cooked());
}

TEST(Watch, SaysWhatASaveBrokeHoweverItWasSaved) {
  const Scratch folder;
  const std::filesystem::path file = folder.write("step1.hpp", reference_text(1));
  Session watch({"watch"}, folder.path());
  watch.await("Every step of this workbook passes");

  std::filesystem::remove(file);
  watch.await("step1.hpp does not exist");
  folder.write("step1.hpp", reference_text(1) + "oops");
  watch.await("step1.hpp does not compile[^]*oops");
  std::ofstream(file) << with_bom_and_crlf(starter_text(1));
  watch.await("That save broke churn");
}

TEST(Watch, FollowsAnIncludedHeader) {
  const Scratch folder;
  folder.write("step1.hpp", "#include \"detail/mine.inc\"\n");
  folder.write("detail/mine.inc", starter_text(1));
  Session watch({"watch"}, folder.path());
  watch.await("Edit and save: step1.hpp fails churn");
  folder.write("detail/mine.inc", reference_text(1));
  watch.await("step1.hpp passes step 1");
}

TEST(Watch, TakesASingleFile) {
  const Scratch folder;
  folder.write("mine.hpp", pitfall_text("forgets-notify"));
  EXPECT_THAT(
      run_program({"hint", "mine.hpp", "--step", "2", "--level", "3"}, folder.path()).output,
      testing::AllOf(HasSubstr("B sleeps on `available_`"), HasSubstr("notify_one")));
  Session watch({"watch", "mine.hpp", "--step", "2"}, folder.path());
  watch.await("Edit and save: mine.hpp fails overload");
  watch.press("h");
  watch.await("Hint 1 of 3");
  folder.write("mine.hpp", reference_text(2));
  watch.await("mine.hpp passes");
}

TEST(Watch, StartsAtTheFirstStepThatFails) {
  const Scratch folder;
  folder.write("step1.hpp", reference_text(1));
  folder.write("step2.hpp", starter_text(2));
  Session watch({"watch"}, folder.path());
  EXPECT_THAT(watch.await("Edit and save: .*\n"), HasSubstr("step2.hpp fails overload"));
}

// The compiler waits for ever to read the pipe, so that run can end only by being dropped.
TEST(Watch, ASaveRestartsTheRun) {
  const Scratch folder;
  const std::filesystem::path pipe = folder.path() / "pipe";
  ASSERT_EQ(mkfifo(pipe.c_str(), S_IRWXU), 0);
  folder.write("step1.hpp", "#include \"pipe\"\n");
  Session watch({"watch"}, folder.path());
  const std::ofstream opens_once_the_compiler_has(pipe);
  folder.write("step1.hpp", starter_text(1));
  watch.await("step1.hpp fails churn");
}

TEST(Watch, ControlCRestoresTheTerminal) {
  const Scratch folder;
  folder.write("step1.hpp", starter_text(1));
  Session watch({"watch"}, folder.path());
  watch.await("q quit");
  EXPECT_FALSE(watch.is_cooked());
  watch.press("\x03");
  EXPECT_EQ(watch.finish(), 128 + SIGINT);
  EXPECT_TRUE(watch.is_cooked());
}

TEST(Watch, PrintsPlainLinesWithoutATerminal) {
  const Scratch folder;
  folder.write("step1.hpp", starter_text(1));
  const Exit exit =
      execute({{"sh", "-c", R"(echo hq | "$0" watch "$1")", home() / "poolbook", folder.path()}});
  EXPECT_EQ(exit.status, 0);
  EXPECT_THAT(exit.output, testing::AllOf(HasSubstr("fails churn"), HasSubstr("[1 reuse 0/2]"),
                                          HasSubstr("Hint 1 of 3"), Not(HasSubstr("\x1b"))));
}

}  // namespace
}  // namespace poolbook::test
