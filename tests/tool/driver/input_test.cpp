// Files as people really save them, and files that can get no verdict.
#include <gmock/gmock.h>

#include <string>

#include "support/edit.hpp"
#include "support/program.hpp"

namespace poolbook::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Input : public testing::Test {
 protected:
  Exit check(const std::string& text, std::vector<std::string> flags = {"--step", "2"}) const {
    folder.write("pool.hpp", text);
    flags.insert(flags.begin(), {"check", "pool.hpp"});
    return run_program(flags, folder.path());
  }

  static void expect_no_verdict(const Exit& result, const std::string& cause) {
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.output, HasSubstr(cause));
    EXPECT_THAT(result.output, Not(HasSubstr("poolbook_")));
  }

  const Scratch folder;
  const std::string correct = reference_text(2);
};

TEST_F(Input, LineEndsAByteOrderMarkAndAnOddFolderChangeNothing) {
  const std::string broken = pitfall_text("if-for-while");
  const Exit clean = check(broken, {"--step", "2", "--json"});
  ASSERT_EQ(clean.status, 1) << clean.output;
  const auto odd = folder.write("mes \"élèves\" $(2)/pool.hpp", with_bom_and_crlf(broken));
  EXPECT_EQ(run_program({"check", odd, "--step", "2", "--json"}).output, clean.output);
}

TEST_F(Input, AnEditToAnIncludedHeaderIsSeen) {
  folder.write("real.hpp", correct);
  EXPECT_EQ(check("#include \"real.hpp\"\n").status, 0);
  folder.write("real.hpp", replaced(correct, "available_.notify_one();", ""));
  const Exit result = check("#include \"real.hpp\"\n");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.output, HasSubstr("real.hpp"));
}

TEST_F(Input, WhatAPoolPrintsStaysOutOfTheReport) {
  const Exit result =
      check(step2_with("#include <cstdio>\n#include <iostream>\n#include <syncstream>",
                       "std::cout << \"chatter\"; std::puts(\"chatter\");"
                       "std::osyncstream(std::cerr) << \"chatter\";"));
  EXPECT_EQ(result.status, 0) << result.output;
  EXPECT_THAT(result.output, Not(HasSubstr("chatter")));
}

TEST_F(Input, AnotherClassIsFoundByName) {
  const std::string renamed = replaced(replaced(correct, "Pool", "Shelf"), "poolbook::step2", "my");
  expect_no_verdict(check(renamed), "--class");
  EXPECT_EQ(check(renamed, {"--step", "2", "--class", "my::Shelf"}).status, 0);
  expect_no_verdict(check(renamed, {"--step", "2", "--class", "X; int y"}), "X; int y");
}

TEST_F(Input, AMissingFileOrAFolderIsNamed) {
  expect_no_verdict(run_program({"check", "absent.hpp", "--step", "2"}), "absent.hpp");
  expect_no_verdict(run_program({"check", "steps", "--step", "2"}), "steps");
}

TEST_F(Input, ASyntaxErrorIsShownAtItsLineInItsOwnWords) {
  expect_no_verdict(check("#include <mutex>\nstd::mutex lock = 3;\n" + correct), "pool.hpp:2");
}

TEST_F(Input, AWrongSignatureIsNamed) {
  expect_no_verdict(check(replaced(correct, "void release(", "void give_back(")), "release");
  expect_no_verdict(check(correct, {"--step", "4"}), "does not fit step 4");
  expect_no_verdict(check(reference_text(4)), "does not fit step 2");
  expect_no_verdict(check(reference_text(4), {"--step", "5"}), "does not fit step 5");
}

TEST_F(Input, AMissingIncludeIsAnErrorThoughOtherPoolsHavePrecompiledIt) {
  expect_no_verdict(check(replaced(correct, "#include <condition_variable>", "")),
                    "condition_variable");
}

TEST_F(Input, BareCarriageReturnsKeepTheirLinesAndUtf16IsRefusedByName) {
  const std::string broken = pitfall_text("if-for-while");
  const std::vector<std::string> flags{"--step", "2", "--fault", "spurious-wakeup"};
  EXPECT_EQ(check(replaced(broken, "\n", "\r"), flags).output, check(broken, flags).output);
  expect_no_verdict(check(std::string("\xFF\xFE#\0p\0", 6)), "UTF-16");
}

TEST_F(Input, ACacheMayHaveDotsInItsPath) {
  const Exit exit =
      execute({.arguments = {"env", "POOLBOOK_CACHE=" + (cache() / "detour/..").string(),
                             home() / "poolbook", "check", folder.write("pool.hpp", correct),
                             "--step", "2", "--fault", "churn"}});
  EXPECT_EQ(exit.status, 0) << exit.output;
}

TEST_F(Input, AHugeFileIsRefused) {
  expect_no_verdict(check(correct + std::string(std::size_t{20} << 20, '\n')), "MiB");
}

}  // namespace
}  // namespace poolbook::test
