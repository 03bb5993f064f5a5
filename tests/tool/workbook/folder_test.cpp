// The commands that work on a workbook folder. None may lose what a learner wrote.
#include <gmock/gmock.h>

#include "support/program.hpp"
#include "tool/workbook/drafts.hpp"

namespace poolbook::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Folder : public testing::Test {
 protected:
  std::string succeed(const std::vector<std::string>& arguments) const {
    const Exit exit = run_program(arguments, scratch.path());
    EXPECT_EQ(exit.status, 0) << exit.output;
    return exit.output;
  }
  std::string refuse(const std::vector<std::string>& arguments) const {
    const Exit exit = run_program(arguments, scratch.path());
    EXPECT_EQ(exit.status, 2) << exit.output;
    return exit.output;
  }
  std::string text_of(const char* name) const { return read_file(scratch.path() / name); }

  Scratch scratch;
};

TEST_F(Folder, InitHandsOutOnlyWhatIsAskedForAndKeepsWork) {
  succeed({"init", "é x", "--through", "2"});
  EXPECT_EQ(text_of("é x/step2.hpp"), starter_text(2));
  EXPECT_FALSE(std::filesystem::exists(scratch.path() / "é x/step3.hpp"));

  scratch.write("é x/step2.hpp", "mine");
  scratch.write("é x/README.md", "my notes");
  EXPECT_THAT(succeed({"init", "é x"}), HasSubstr("Added to é x: step3.hpp, step4.hpp\n"));
  EXPECT_EQ(text_of("é x/step2.hpp"), "mine");
  EXPECT_EQ(text_of("é x/README.md"), "my notes");
}

TEST_F(Folder, ResetKeepsEveryVersion) {
  for (const char* version : {"first", "second"}) {
    scratch.write("step1.hpp", version);
    succeed({"reset", "1"});
  }
  EXPECT_THAT(succeed({"reset", "1"}), Not(HasSubstr("backups")));
  EXPECT_EQ(text_of("step1.hpp"), starter_text(1));
  EXPECT_EQ(text_of("backups/step1-1.hpp"), "first");
  EXPECT_EQ(text_of("backups/step1-2.hpp"), "second");
}

TEST_F(Folder, SolutionIsADiffThatIgnoresLineEnds) {
  scratch.write("step3.hpp", starter_text(3));
  const std::string diff = succeed({"solution", "3"});
  EXPECT_THAT(diff, testing::ContainsRegex("\n\\+ +if \\(borrowed_.erase"));
  scratch.write("step3.hpp", with_bom_and_crlf(starter_text(3)));
  EXPECT_EQ(succeed({"solution", "3"}), diff);
  scratch.write("step3.hpp", with_bom_and_crlf(reference_text(3)));
  EXPECT_THAT(succeed({"solution", "3"}), HasSubstr("the same as the reference"));
}

TEST_F(Folder, TheHintFollowsTheCause) {
  scratch.write("step1.hpp", reference_text(1));
  scratch.write("step2.hpp", starter_text(2));
  const std::string unbounded = succeed({"hint"});
  EXPECT_THAT(unbounded, HasSubstr("step2.hpp fails overload"));
  EXPECT_THAT(unbounded, HasSubstr("should anything be made?"));
  EXPECT_THAT(unbounded, Not(HasSubstr("Hint 2")));

  scratch.write("step2.hpp", pitfall_text("forgets-notify"));
  const std::string asleep = succeed({"hint", "--level", "3"});
  EXPECT_THAT(asleep, HasSubstr("step2.hpp fails overload"));
  EXPECT_THAT(asleep, HasSubstr("notify_one()"));
  EXPECT_THAT(succeed({"hint", "--step", "1"}), HasSubstr("Step 1 passes"));
}

TEST_F(Folder, IsFoundFromInside) {
  succeed({"init", "."});
  scratch.write("step1.hpp", "mine");
  scratch.write("build/deep/file", "");
  EXPECT_EQ(run_program({"reset", "1"}, scratch.path() / "build/deep").status, 0);
  EXPECT_EQ(text_of("backups/step1-1.hpp"), "mine");
}

TEST_F(Folder, ItsFormatIsChecked) {
  scratch.write("step1.hpp", "mine");
  scratch.write("poolbook.conf", "format = 2\n");
  EXPECT_THAT(refuse({"reset", "1"}), HasSubstr("has format 2, and needs a newer poolbook"));
  scratch.write("poolbook.conf", "formt = 1\n");
  EXPECT_THAT(refuse({"reset", "1"}), HasSubstr("needs the line `format = 1`"));
  EXPECT_EQ(text_of("step1.hpp"), "mine");
  scratch.write("poolbook.conf", with_bom_and_crlf("format = 1\n"));
  succeed({"reset", "1"});
}

TEST_F(Folder, AMistakeIsNamed) {
  EXPECT_THAT(refuse({"hint"}), HasSubstr("there is no workbook here"));
  EXPECT_THAT(refuse({"watch", "typo"}), HasSubstr("there is no workbook in typo"));
  scratch.write("notes", "");
  EXPECT_THAT(refuse({"init", "notes"}), HasSubstr("notes is a file"));
  succeed({"init", "--through", "1"});
  EXPECT_THAT(refuse({"watch", "--step", "2"}), HasSubstr("ends at step 1"));
  EXPECT_THAT(refuse({"solution", "2"}), HasSubstr("step2.hpp is missing"));
}

}  // namespace
}  // namespace poolbook::test
