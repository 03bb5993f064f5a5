// A course from the handout to the gradebook, through the program.
#include <gmock/gmock.h>

#include <array>
#include <cstdlib>

#include "tool/course/class.hpp"
#include "tool/course/csv.hpp"

namespace poolbook::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Term : public testing::Test {
 protected:
  Exit poolbook(const std::vector<std::string>& arguments, int status = 0) const {
    Exit exit = run_program(arguments, scratch.path());
    EXPECT_EQ(exit.status, status) << exit.output;
    return exit;
  }
  std::string text(const std::string& file) const { return read_file(scratch.path() / file); }

  // By the student's number, all of a row but its name and its notes.
  std::map<int, std::vector<std::string>> marks_in(const std::string& file) const {
    std::map<int, std::vector<std::string>> marks;
    for (std::vector<std::string> row : csv_rows(text(file))) {
      if (row[0] == "submission") continue;
      const int student = std::stoi(row[0].substr(row[0].find_first_of("0123456789")));
      row.erase(row.begin() + 3);
      marks[student].assign(row.begin() + 1, row.end());
    }
    return marks;
  }

  Scratch scratch;
};

std::string step2_of(int student, int /*step*/) {
  constexpr std::array kMistakes{"forgets-notify", "if-for-while"};
  return student % 3 == 2 ? reference_text(2)
                          : pitfall_text(kMistakes.at(static_cast<std::size_t>(student % 3)));
}

// One student with each habit, or POOLBOOK_STUDENTS=30 of them.
TEST_F(Term, UntidyDownloadsGetTheMarksOfCleanFolders) {
  const char* size = std::getenv("POOLBOOK_STUDENTS");
  const MadeUpClass all{size != nullptr ? std::atoi(size) : kHabits, {2}, step2_of};
  const Files download = all.canvas();
  scratch.write("canvas.zip", packed(download));
  scratch.write("moodle.zip", packed(all.moodle()));
  scratch.write("gradebook.csv", all.canvas_gradebook("Pools"));
  scratch.write("worksheet.csv", with_bom_and_crlf(all.moodle_worksheet()));
  const int distinct = size != nullptr ? all.size : 3;
  for (int student = 0; student < distinct; ++student) {
    scratch.write(fmt::format("clean/{}/step2.hpp", student), all.work(student, 2));
  }
  poolbook({"handout", "set", "--step", "2", "--title", "Pools"});
  poolbook({"grade", "clean", "--layout", "each", "--assignment", "set", "--csv", "clean.csv"});
  poolbook(
      {"grade", "canvas.zip", "--assignment", "set", "--out", "c", "--roster", "gradebook.csv"});
  poolbook(
      {"grade", "moodle.zip", "--assignment", "set", "--out", "m", "--roster", "worksheet.csv"});

  auto clean = marks_in("clean.csv");
  for (int student = distinct; student < all.size; ++student) clean[student] = clean[student % 3];
  EXPECT_EQ(clean[2][0], clean[2][1]);
  EXPECT_NE(clean[0], clean[1]);
  EXPECT_EQ(marks_in("c/marks.csv"), clean);
  EXPECT_EQ(marks_in("m/marks.csv"), clean);

  const auto canvas = csv_rows(text("c/canvas.csv"));
  auto moodle = csv_rows(text("m/moodle.csv"));
  const auto worksheet = csv_rows(replaced(all.moodle_worksheet(), "\n", "\r\n"));
  ASSERT_EQ(std::ssize(canvas), all.size + 2);
  ASSERT_EQ(moodle.size(), worksheet.size());
  EXPECT_THAT(canvas[0],
              ElementsAre("Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Pools (7)"));
  const Files for_canvas = unpacked(scratch.path() / "c/canvas-feedback.zip");
  const Files for_moodle = unpacked(scratch.path() / "m/moodle-feedback.zip");
  for (int student = 0; student < all.size; ++student) {
    const auto row = static_cast<std::size_t>(student);
    const double share = std::stod(clean[student][0]) / std::stod(clean[student][1]);
    EXPECT_EQ(canvas[row + 2][1], std::to_string(1000 + student));
    EXPECT_NEAR(std::stod(canvas[row + 2][5]), 10 * share, 0.005);
    EXPECT_NEAR(std::stod(std::exchange(moodle[row + 1][3], "")), 100 * share, 0.005);
    if (moodle[row + 1][6].starts_with("Step 2: ")) moodle[row + 1][6].clear();
    EXPECT_THAT(for_moodle.at(fmt::format("{}_{}_assignsubmission_file/feedback.txt",
                                          all.name(student), 2000 + student)),
                HasSubstr(fmt::format("Step 2: {} of {}", clean[student][0], clean[student][1])));
  }
  EXPECT_EQ(moodle, worksheet) << "nothing else in the worksheet changes";
  // Canvas takes a file back only under the numbers of a student and of that student's attachment.
  EXPECT_EQ(std::ssize(for_canvas), all.size);
  for (const auto& [name, bytes] : for_canvas) {
    EXPECT_THAT(download,
                Contains(testing::Key(testing::StartsWith(name.substr(0, name.find("feedback"))))));
  }
  EXPECT_THAT(text("c/index.html"), testing::AllOf(HasSubstr("no-notify"), HasSubstr("no-recheck"),
                                                   HasSubstr("the other holds no work")));

  const std::string feedback = text("c/feedback/student00_1000.txt");
  EXPECT_THAT(feedback, HasSubstr("Mend this first."));
  const std::size_t token = feedback.find("check step2.hpp --step 2 --replay ") + 34;
  poolbook({"check", "clean/0/step2.hpp", "--step", "2", "--replay",
            feedback.substr(token, feedback.find('\n', token) - token)},
           1);
}

TEST_F(Term, TheInstructorsPageRunsAsItIsWritten) {
  const MadeUpClass one{1, {1, 2}, [](int, int step) { return reference_text(step); }};
  scratch.write("submissions.zip", packed(one.canvas()));
  scratch.write("roster.csv", one.canvas_gradebook("Pools"));
  const std::string page = read_file(root() / "docs/pages/instructors.md");
  std::string script = "poolbook() { \"$0\" \"$@\"; }\n";
  for (auto at = page.find("```sh\n"); at != std::string::npos; at = page.find("```sh\n", at)) {
    at += 6;
    script += page.substr(at, page.find("```", at) - at);
  }
  const Exit exit =
      execute({{"env", "-C", scratch.path(), "sh", "-ec", script, home() / "poolbook"}});
  ASSERT_EQ(exit.status, 0) << exit.output;
  EXPECT_THAT(text("results/canvas.csv"), testing::EndsWith(",1000,s0,login0,Morning,10\r\n"));
  const Files zip = unpacked(scratch.path() / "autograder.zip");
  for (const char* name : {"setup.sh", "run_autograder"})
    EXPECT_TRUE(zip.at(name).starts_with("#!"));
  EXPECT_EQ(zip.at("assignment.conf"), text("homework/assignment.conf"));
}

TEST_F(Term, AHandoutHoldsNoAnswersAndGoesOnFromTheStudentsOwnWork) {
  poolbook({"handout", "set", "--step", "3", "--step", "4"});
  poolbook({"init", "set"});
  EXPECT_FALSE(exists(scratch.path() / "set/step2.hpp"));
  for (const char* file : {"set/step3.hpp", "set/step4.hpp"}) {
    EXPECT_THAT(text(file), testing::AllOf(HasSubstr("TODO"), Not(HasSubstr("mutex"))));
  }
  EXPECT_THAT(poolbook({"solution", "3", "set"}, 2).output, HasSubstr("turns `solution` off"));
  EXPECT_THAT(poolbook({"start", "3", "set"}, 2).output, HasSubstr("--from"));
  EXPECT_THAT(poolbook({"handout", "set"}, 2).output, HasSubstr("not empty"));

  scratch.write("mine.hpp", with_bom_and_crlf(reference_text(2) + "// my own\n"));
  poolbook({"start", "3", "set", "--from", "mine.hpp"});
  EXPECT_THAT(poolbook({"hint", "set"}).output, HasSubstr("step3.hpp fails double-release"));
  poolbook({"reset", "3", "set"});
  EXPECT_THAT(text("set/backups/step3-1.hpp"), HasSubstr("// my own"));
  EXPECT_THAT(text("set/step3.hpp"), Not(HasSubstr("mutex")));
}

TEST_F(Term, StepsThatNobodyNamedAreCountedAndRemarkedOn) {
  scratch.write("mine/step1.hpp", starter_text(1));
  scratch.write("mine/step2.hpp", starter_text(2));
  EXPECT_THAT(poolbook({"grade", "mine"}).output,
              testing::AllOf(HasSubstr("0/27  mine"), HasSubstr("add --through 2")));
}

TEST_F(Term, AnAssignmentFileWithAMistakeIsRefusedByLine) {
  for (const char* line : {"steps = 5", "stpes = 1", "solution = no", "format = 2"}) {
    scratch.write("a.conf", with_bom_and_crlf("steps = 1\n" + std::string(line)));
    EXPECT_THAT(poolbook({"grade", ".", "--assignment", "a.conf"}, 2).output,
                HasSubstr("a.conf:2: "));
  }
}

}  // namespace
}  // namespace poolbook::test
