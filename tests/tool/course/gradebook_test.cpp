// Rosters in, gradebooks out. Nothing is compiled here.
#include "course/gradebook.hpp"

#include <gmock/gmock.h>

#include "course/overview.hpp"
#include "tool/course/class.hpp"
#include "tool/course/csv.hpp"

namespace poolbook::test {
namespace {

using course::System;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

course::Grade one_of_three(const std::string& name, const course::Student& student) {
  return {
      name, {{1, {{"a", true, "", ""}, {"b", false, "", ""}, {"c", false, "", ""}}, ""}}, student};
}

// The same table, as each spreadsheet saves it.
std::vector<std::string> saved_forms(const std::string& csv) {
  const auto table = csv_rows(replaced(csv, "\n", "\r\n"));
  const auto with = [&](const char* before, const char* after, const char* end) {
    std::string text;
    for (const auto& row : table) {
      for (const std::string& cell : row) text += before + cell + after;
      text.replace(text.size() - 1, 1, end);
    }
    return text;
  };
  return {with_bom_and_crlf(csv),           with("\"", "\";", "\r\n"),
          "sep=;\n" + with("", ";", "\n"),  with("", "\t", "\r"),
          with(" \"", "\" ,", ",,\n,,,\n"), "Exported on Monday,,\n\n" + csv};
}

class Gradebooks : public testing::Test {
 protected:
  course::Gradebook fill(const std::string& roster,
                         const std::vector<course::Grade>& grades) const {
    return course::gradebook(course::read_roster(scratch.write("roster.csv", roster)), "Pools",
                             grades);
  }

  const MadeUpClass eight{8, {}, {}};
  Scratch scratch;
};

TEST_F(Gradebooks, DoNotDependOnHowTheRosterWasSaved) {
  for (const auto& [roster, student] :
       {std::pair(eight.canvas_gradebook("Pools"), course::Student{System::canvas, "", "1007"}),
        std::pair(eight.moodle_worksheet(), course::Student{System::moodle, "", "2007"})}) {
    const std::vector grades{one_of_three("late", student)};
    const course::Gradebook clean = fill(roster, grades);
    EXPECT_THAT(clean.csv, testing::ContainsRegex("Élève 07[^\n]*,3?3\\.33"));
    for (const std::string& form : saved_forms(roster)) {
      EXPECT_EQ(fill(form, grades).csv, clean.csv) << form;
      EXPECT_EQ(fill(form, grades).remarks, clean.remarks) << form;
    }
  }
}

TEST_F(Gradebooks, ReadNumbersAsASpreadsheetRewritesThem) {
  EXPECT_THAT(fill("Identifier;Grade;Maximum Grade;Last modified (grade)\nParticipant 5;;7,50;-\n",
                   {one_of_three("a", {System::moodle, "", "5"})})
                  .csv,
              HasSubstr("Participant 5,2.5,"));
  EXPECT_THAT(
      fill("Student,ID,Section\nA,5.0,\n", {one_of_three("a", {System::canvas, "", "5"})}).csv,
      HasSubstr("A,5,,,,1\r\n"));
}

TEST_F(Gradebooks, FindTheAssignmentsColumnInAnyCase) {
  EXPECT_THAT(fill("Student,ID,Section,POOLS (7)\nPoints Possible,,,6\nA,5,,\n",
                   {one_of_three("a", {System::canvas, "", "5"})})
                  .csv,
              testing::AllOf(HasSubstr(",POOLS (7)\r\n"), HasSubstr("A,5,,,,2\r\n")));
}

TEST_F(Gradebooks, EnterNoMarkThatIsInDoubt) {
  std::vector grades{one_of_three("first", {System::canvas, "", "1000"}),
                     one_of_three("second", {System::canvas, "", "1000"}),
                     one_of_three("stranger", {System::canvas, "", "77"}),
                     one_of_three("blank", {System::canvas, "", "1001"})};
  grades.back().steps[0].blank = true;
  const course::Gradebook book = fill(eight.canvas_gradebook("Pools"), grades);
  EXPECT_EQ(csv_rows(book.csv).size(), 2U) << "the header, and the points";
  EXPECT_THAT(book.remarks,
              ElementsAre(HasSubstr("stranger matches nobody"), HasSubstr("both first and second"),
                          HasSubstr("No submission, and no mark: Student 02, A;")));
}

TEST_F(Gradebooks, FindTheOwnerOfACloneByLogin) {
  const course::Gradebook book =
      fill(eight.canvas_gradebook("Pools"), {one_of_three("", {.aliases = {"week-3-Login4"}})});
  EXPECT_THAT(csv_rows(book.csv),
              Contains(ElementsAre("Student 04, A", "1004", "s4", "login4", "Morning", "3.33")));
}

TEST_F(Gradebooks, GiveAMoodleTeamsMarkToEachMember) {
  const course::Gradebook book = fill(
      "Identifier,Group,Grade,Maximum Grade\nParticipant 1,Red,,3\nParticipant 2,Blue,,3\n"
      "Participant 3,Red,,3\n",
      {one_of_three("Red_2", {System::moodle, "Red", "2"})});
  EXPECT_THAT(book.csv, HasSubstr("1,Red,1,3\r\nParticipant 2,Blue,,3\r\nParticipant 3,Red,1,3"));
}

TEST_F(Gradebooks, RefuseWhatIsNoRoster) {
  EXPECT_THAT([&] { fill("PK\3\4 a workbook", {}); },
              testing::ThrowsMessage<NoVerdict>(HasSubstr("CSV UTF-8")));
}

TEST(Overview, KeepsAStudentsWordsText) {
  course::Grade grade = one_of_three("<script>", {});
  grade.steps[0].finding = {"no-notify", "<script>", "<script>"};
  grade.remarks = {"<script>"};
  const std::string page = course::overview_html({grade, grade}, "<script>", {"<script>"},
                                                 [](const auto&) { return "\"><script>"; });
  EXPECT_THAT(page, testing::Not(HasSubstr("<script>")));
  EXPECT_THAT(page, HasSubstr("no-notify</b>: 2 submissions"));
}

}  // namespace
}  // namespace poolbook::test
