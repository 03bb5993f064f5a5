// `grade`: the marks, and the reports that carry them.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/stat.h>

#include <boost/property_tree/xml_parser.hpp>
#include <map>
#include <nlohmann/json.hpp>

#include "support/edit.hpp"
#include "support/program.hpp"
#include "tool/course/csv.hpp"
#include "tool/workbook/drafts.hpp"

namespace poolbook::test {
namespace {

using testing::HasSubstr;
using Scores = std::map<std::string, int>;

Scores csv_scores(const std::string& text) {
  const auto rows = csv_rows(text);
  Scores scores;
  for (std::size_t row = 1; row < rows.size(); ++row) {
    EXPECT_EQ(rows[row].size(), rows[0].size());
    scores[rows[row].at(0)] = std::stoi(rows[row].at(1));
  }
  return scores;
}

Scores junit_scores(const std::filesystem::path& file) {
  boost::property_tree::ptree document;
  read_xml(file, document);
  Scores scores;
  for (const auto& [tag, suite] : document.get_child("testsuites")) {
    if (tag != "testsuite") continue;
    int& score = scores[suite.get<std::string>("<xmlattr>.name")];
    for (const auto& [inner_tag, test] : suite) {
      if (inner_tag == "testcase" && test.count("failure") + test.count("error") == 0) ++score;
    }
    const auto count = [&](const std::string& name) { return suite.get<int>("<xmlattr>." + name); };
    EXPECT_EQ(score, count("tests") - count("failures") - count("errors"));
  }
  return scores;
}

Scores gradescope_scores(const std::string& text) {
  const nlohmann::json results = nlohmann::json::parse(text);
  Scores scores;
  for (const nlohmann::json& test : results.at("tests")) {
    const std::string name = test.at("name");
    const int score = test.at("score");
    EXPECT_EQ(test.at("max_score"), 1);
    EXPECT_EQ(test.at("status"), score == 1 ? "passed" : "failed");
    EXPECT_NE(test.at("output"), "");
    scores[name.substr(0, name.rfind(": "))] += score;
  }
  return scores;
}

// Step 1's reference, with `code` at the start of acquire().
std::string step1_that_does(const std::string& code) {
  return "#include <cstdlib>\n" + acquire_with(1, code);
}

class Grade : public testing::Test {
 protected:
  Exit grade(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), "grade");
    return run_program(arguments, scratch.path());
  }

  // The CSV row of the one submission, by column.
  std::map<std::string, std::string> marks(std::vector<std::string> arguments) const {
    arguments.insert(arguments.end(), {"--csv", "marks.csv"});
    const Exit exit = grade(arguments);
    EXPECT_EQ(exit.status, 0) << exit.output;
    const auto rows = csv_rows(read_file(scratch.path() / "marks.csv"));
    std::map<std::string, std::string> cells;
    for (std::size_t i = 0; i < rows.at(0).size(); ++i) cells[rows[0][i]] = rows.at(1).at(i);
    return cells;
  }

  Scratch scratch;
};

TEST_F(Grade, AClassOfThirtyInOneCommand) {
  Scores expected;
  const auto submit = [&](const std::string& name, const std::string& text, int score) {
    scratch.write(name, text);
    expected[name] = score;
  };
  submit("does not compile.hpp", "<b>&\"\x01\xff]]>", 0);
  submit("empty.hpp", "", 0);
  submit("hangs.hpp", step1_that_does("for (volatile bool on = true; on;) {}"), 0);
  submit("crashes.hpp", step1_that_does("std::abort();"), 0);
  submit("huge.hpp", reference_text(1) + std::string(2 << 20, ' '), 0);
  submit("starter.hpp", with_bom_and_crlf(starter_text(1)), 0);
  submit("windows.hpp", with_bom_and_crlf(reference_text(1)), 2);
  for (const char* name : {"with two spaces.hpp", "<b>.hpp", "a&amp;b & c.hpp", "=1+1.hpp",
                           "\"quoted\", too.hpp", "$(touch x);'.hpp", "élève.hpp"}) {
    submit(name, reference_text(1), 2);
  }
  for (int i = 0; expected.size() < 30; ++i) {
    scratch.write(fmt::format("folder {}/step1.hpp", i),
                  i % 2 == 0 ? reference_text(1) : starter_text(1));
    expected[fmt::format("folder {}", i)] = i % 2 == 0 ? 2 : 0;
  }

  std::vector<std::string> arguments{"--step",  "1",     "--csv",        "m.csv",
                                     "--junit", "m.xml", "--gradescope", "results.json"};
  for (const auto& [name, score] : expected) arguments.push_back(name);
  const Exit exit = grade(arguments);
  ASSERT_EQ(exit.status, 0) << exit.output;
  EXPECT_THAT(exit.output, HasSubstr("[30/30]"));
  for (const auto& [name, score] : expected) {
    EXPECT_THAT(exit.output, HasSubstr(fmt::format("{}/2  {}\n", score, name)));
  }
  EXPECT_EQ(junit_scores(scratch.path() / "m.xml"), expected);
  EXPECT_EQ(gradescope_scores(read_file(scratch.path() / "results.json")), expected);
  expected["'=1+1.hpp"] = expected.extract("=1+1.hpp").mapped();
  EXPECT_EQ(csv_scores(read_file(scratch.path() / "m.csv")), expected);
}

TEST_F(Grade, CreditIsPerCheck) {
  scratch.write("mine.hpp", pitfall_text("if-for-while"));
  const auto cells = marks({"mine.hpp", "--step", "2"});
  EXPECT_EQ(cells.at("step2.spurious-wakeup"), "0");
  EXPECT_EQ(cells.at("step2.data-race"), "1");
  EXPECT_EQ(cells.at("step2.no-regression"), "1");
}

TEST_F(Grade, AStarterWithANewCommentStillEarnsNothing) {
  scratch.write("mine.hpp", starter_text(3) + "// done\n");
  EXPECT_EQ(marks({"mine.hpp", "--step", "3"}).at("score"), "0");
}

TEST_F(Grade, BreakingWhatTheStarterPassesCostsAPoint) {
  scratch.write("mine.hpp", replaced(reference_text(3), "while (idle_", "if (idle_"));
  const auto cells = marks({"mine.hpp", "--step", "3"});
  EXPECT_EQ(cells.at("step3.foreign-release"), "1");
  EXPECT_EQ(cells.at("step3.no-regression"), "0");
}

TEST_F(Grade, AMissingStepCostsOnlyItsOwnMarks) {
  scratch.write("upload/workbook/step1.hpp", reference_text(1));
  const auto cells = marks({"upload/", "--through", "2"});
  EXPECT_EQ(cells.at("submission"), "upload");
  EXPECT_EQ(cells.at("step1"), "2");
  EXPECT_EQ(cells.at("step2"), "0");
  EXPECT_THAT(cells.at("notes"), HasSubstr("step2.hpp does not exist"));
}

TEST_F(Grade, ACompilerThatWaitsForEverIsStopped) {
  ASSERT_EQ(mkfifo((scratch.path() / "pipe").c_str(), S_IRWXU), 0);
  scratch.write("mine.hpp", "#include \"pipe\"\n");
  EXPECT_THAT(marks({"mine.hpp", "--step", "1", "--time-limit", "1"}).at("notes"),
              HasSubstr("time limit of 1 s"));
}

TEST_F(Grade, AMistakeIsNamedBeforeAnythingIsGraded) {
  scratch.write("a.hpp", "mine");
  const std::map<std::string, std::vector<std::string>> mistakes{
      {"typo does not exist", {"a.hpp", "typo", "--step", "1"}},
      {"name its step with --step", {"a.hpp"}},
      {"will not replace a.hpp", {"--step", "1", "--csv", "a.hpp", "a.hpp"}},
      {"only one report", {"a.hpp", "--step", "1", "--csv", "-", "--junit", "-"}},
      {"a.hpp/m.csv", {"a.hpp", "--step", "1", "--csv", "a.hpp/m.csv"}}};
  for (const auto& [message, arguments] : mistakes) {
    const Exit exit = grade(arguments);
    EXPECT_EQ(exit.status, 2);
    EXPECT_THAT(exit.output, testing::AllOf(HasSubstr(message), testing::Not(HasSubstr("[1/"))));
  }
  EXPECT_EQ(read_file(scratch.path() / "a.hpp"), "mine");
}

}  // namespace
}  // namespace poolbook::test
