// Homework, from the roster to the marks.
#include "drill/homework.hpp"

#include <gmock/gmock.h>

#include "driver/pool_file.hpp"
#include "support/program.hpp"

namespace poolbook::test {
namespace {

namespace fs = std::filesystem;
using drill::Homework;
using testing::HasSubstr;

std::optional<int> edits_between(const std::string& from, const std::string& to,
                                 int most = drill::kFurthestMend) {
  return drill::distance(drill::tokens_of(from), drill::tokens_of(to), most);
}

TEST(MendDistance, CountsTokensButNotLayoutOrComments) {
  EXPECT_EQ(edits_between("if (a) b();", "\xEF\xBB\xBFif(a)\r\n  b( ); // x\r\n/* y\n */"), 0);
  EXPECT_EQ(edits_between("f();", "#include <set>\n#include <unistd.h>\nf();"), 0);
  EXPECT_EQ(edits_between("if (a) b();", "while (a) b();"), 2);
  EXPECT_EQ(edits_between("a b c a b b a", "c b a b a c"), 5);
  EXPECT_EQ(edits_between("a b c a b b a", "c b a b a c", 4), std::nullopt);
  EXPECT_EQ(edits_between("", "f(\"// #1\", '\"', 1'000) x"), 9);
}

TEST(MendDistance, RefusesWhatItCannotCount) {
  for (const char* line : {"#if 0", "#include \"pool.hpp\"", "#include <../pool.hpp>", "%:if 0",
                           "#define Pool Old", "auto old = R\"(", "// and \\"}) {
    EXPECT_THAT([&] { drill::tokens_of(std::string("int a;\n") + line); },
                testing::ThrowsMessage<NoVerdict>(HasSubstr("line 2 is not plain code")))
        << line;
  }
}

TEST(MendDistance, EveryPlantedMistakeCanBeMendedInHalfTheAllowance) {
  for (std::uint64_t seed = 1; seed <= 200; ++seed) {
    const drill::Drill drill = drill::generate(seed);
    EXPECT_TRUE(edits_between(drill.source, drill.mended, drill::kFurthestMend / 2)) << seed;
  }
}

struct MendHomework : testing::Test {
  Exit set(const std::string& roster, std::vector<std::string> more = {}) const {
    scratch.write("class.csv", roster);
    more.insert(more.begin(), {"drill", "--homework", "class.csv", "--out", "set"});
    return run_program(more, scratch.path());
  }

  Scratch scratch;
  fs::path folder = scratch.path() / "set";
};

TEST_F(MendHomework, OnlyAMendOfOnesOwnPoolEarnsThePoint) {
  const Exit setting =
      set("name,id\nOwn,1\nSame,2\nCopy,3\nReference,4\nBotch,5\n", {"--step", "2", "--seed", "5"});
  ASSERT_EQ(setting.status, 0) << setting.output;
  const Homework homework = Homework::read(folder);
  const auto pool = [&](std::size_t student) { return homework.shares().at(student).drills.at(0); };
  EXPECT_EQ(read_file(folder / "students/same-2/step2.hpp"), pool(1).source);
  scratch.write("in/own-1/step2.hpp", "// Mended.\r\n" + pool(0).mended);
  scratch.write("in/same-2/step2.hpp", pool(1).source);
  scratch.write("in/copy-3/step2.hpp", pool(0).mended);
  scratch.write("in/reference-4/step2.hpp", read_file(reference(2).path));
  scratch.write("in/botch-5/step2.hpp", pool(4).source + "struct Unused;\n");
  scratch.write("in/stranger/step2.hpp", pool(0).mended);

  const Exit exit = run_program({"grade", "in", "--layout", "each", "--homework", "set", "--csv",
                                 "marks.csv", "--out", "results"},
                                scratch.path());
  ASSERT_EQ(exit.status, 0) << exit.output;
  const auto row = [](const std::string& start, const std::string& note) {
    return testing::AllOf(HasSubstr(start), HasSubstr(note));
  };
  EXPECT_THAT(lines_of(read_file(scratch.path() / "marks.csv")),
              testing::ElementsAre(HasSubstr("step2.mended"), HasSubstr("botch-5\",0,1,\"\""),
                                   row("copy-3\",0,1", "is not a small change"),
                                   HasSubstr("own-1\",1,1,\"\""),
                                   row("reference-4\",0,1", "is not a small change"),
                                   row("same-2\",0,1", "is still the pool that was set"),
                                   row("stranger\",0,1", "is nobody on the homework's roster")));
}

TEST_F(MendHomework, NoClassmatesMendIsTakenForOnesOwn) {
  std::string roster = "id\n";
  for (int id = 1; id <= 20; ++id) roster += std::to_string(id) + '\n';
  const Homework homework = Homework::hand_out(scratch.write("r.csv", roster), folder, 1, {3});
  for (const Homework::Share& author : homework.shares()) {
    const PoolFile file{scratch.write("step3.hpp", author.drills[0].mended), 3};
    for (const Homework::Share& student : homework.shares()) {
      const course::Submission submission{"it", {}, {.aliases = {student.folder}}};
      if (&student == &author) {
        EXPECT_NO_THROW(homework.require_mend(submission, file));
      } else {
        EXPECT_THROW(homework.require_mend(submission, file), NoVerdict);
      }
    }
  }
}

TEST_F(MendHomework, ALateStudentIsAddedAndNobodyElsesPoolsChange) {
  ASSERT_EQ(set("name,id\nZoë Ng,7\n").status, 0);
  const Homework before = Homework::read(folder);
  const fs::path edited = scratch.write("set/students/zoë-ng-7/step3.hpp", "work");
  ASSERT_EQ(set("\xEF\xBB\xBFname,id\r\n../Late,8\r\nZoë Ng,7\r\n").status, 0);
  const Homework after = Homework::read(folder);
  EXPECT_EQ(after.shares().at(1).tokens, before.shares().at(0).tokens);
  EXPECT_EQ(read_file(edited), "work");
  EXPECT_EQ(read_file(folder / "students/late-8/step4.hpp"), after.shares()[0].drills.at(2).source);
}

TEST_F(MendHomework, EachHomeworkHasItsOwnSecret) {
  const fs::path roster = scratch.write("r.csv", "id\n1\n");
  EXPECT_NE(Homework::hand_out(roster, folder / "a", {}, {2}).shares()[0].tokens,
            Homework::hand_out(roster, folder / "b", {}, {2}).shares()[0].tokens);
}

TEST_F(MendHomework, WhatWouldGiveWrongMarksIsRefused) {
  const auto expect_refusal = [](const Exit& exit, const char* cause) {
    EXPECT_EQ(exit.status, 2);
    EXPECT_THAT(exit.output, HasSubstr(cause));
  };
  expect_refusal(set("name\nKim\nKim\n"), "has `Kim` twice");
  EXPECT_FALSE(fs::exists(folder));
  ASSERT_EQ(set("name\nKim\n", {"--step", "2"}).status, 0);
  expect_refusal(set("name\nKim\n", {"--step", "3"}), "other steps");
  scratch.write("set/roster.csv", "name\nTim\n");
  expect_refusal(run_program({"grade", "set/students/kim", "--homework", "set"}, scratch.path()),
                 "no longer gives the pools that were set");
  fs::remove(folder / "secret.json");
  expect_refusal(set("name\nKim\n"), "holds other things");
}

}  // namespace
}  // namespace poolbook::test
