// matrix, explain and check, as a person or a script sees them.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <string>

#include "protocol/fault.hpp"
#include "support/program.hpp"

namespace poolbook::test {
namespace {

const std::string kStep2 = "steps/2_bound/pool.hpp";

void expect_plain(const Exit& result) {
  EXPECT_EQ(result.status, 0) << result.output;
  EXPECT_EQ(result.output.find('\x1b'), std::string::npos);
}

TEST(MatrixCommand, IsTheDefaultAndFitsEightyColumns) {
  const Exit result = run_program({});
  expect_plain(result);
  for (const std::string& line : lines_of(result.output)) EXPECT_LE(line.size(), 80U) << line;
  EXPECT_EQ(result.output, run_program({"matrix"}).output);
}

TEST(MatrixCommand, JsonHasOneReportForEachStep) {
  const auto pools = nlohmann::json::parse(run_program({"matrix", "--json"}).output).at("pools");
  ASSERT_EQ(pools.size(), 4U);
  for (std::size_t index = 0; index < pools.size(); ++index) {
    EXPECT_EQ(pools[index].at("step"), index + 1);
    EXPECT_EQ(pools[index].at("passed"), true);
    EXPECT_EQ(pools[index].at("checks").size(), 15U);
  }
  EXPECT_EQ(pools[0].at("checks").at(3).at("verdict"), "cannot-happen");
}

TEST(ExplainCommand, EndsEachFaultWithItsFix) {
  for (const FaultInfo* fault : faults_for(kSteps)) {
    const Exit result = run_program({"explain", std::string(fault->name)});
    expect_plain(result);
    EXPECT_THAT(result.output, testing::HasSubstr("The fix")) << fault->name;
  }
}

TEST(CheckCommand, JsonHasTheContractsFields) {
  const Exit result = run_program({"check", kStep2, "--step", "3", "--json"});
  EXPECT_EQ(result.status, 1);
  const auto report = nlohmann::json::parse(result.output);
  EXPECT_EQ(report.at("step"), 3);
  EXPECT_EQ(report.at("passed"), false);

  const auto& check = report.at("checks").at(5);
  EXPECT_EQ(check.at("fault"), "double-release");
  EXPECT_EQ(check.at("required"), true);
  EXPECT_EQ(check.at("verdict"), "breaks");
  EXPECT_EQ(check.at("invariant"), "exclusive");
  EXPECT_GT(check.at("schedules"), 0);
  const auto& row = check.at("trace").at(0);
  EXPECT_TRUE(row.at("thread").is_string() && row.at("event").is_string());
  EXPECT_EQ(row.at("file"), "pool.hpp");
  EXPECT_GT(row.at("line"), 0);

  const auto& property = report.at("properties").at(0);
  EXPECT_EQ(property.at("verdict"), "breaks");
  EXPECT_EQ(property.at("seed"), 1);
  EXPECT_TRUE(property.contains("cases") && property.contains("counterexample"));

  const Exit again =
      run_program({"check", kStep2, "--step", "3", "--json", "--replay", check.at("replay")});
  EXPECT_EQ(again.status, 1);
  EXPECT_EQ(nlohmann::json::parse(again.output).at("checks").at(0).at("trace"), check.at("trace"));
}

TEST(CheckCommand, ABreakThatTheStepDoesNotRequireIsShownAndPasses) {
  const Exit result = run_program({"check", kStep2, "--step", "2", "--fault", "leak"});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.output, testing::HasSubstr("conserved"));
}

TEST(CheckCommand, GdbStopsAtTheBreak) {
  const auto found = run_program({"check", kStep2, "--step", "3", "--json"});
  const std::string token = nlohmann::json::parse(found.output).at("checks").at(5).at("replay");
  const Exit result = run_program({"check", kStep2, "--step", "3", "--replay", token, "--gdb"});
  EXPECT_EQ(result.status, 1) << result.output;
  EXPECT_THAT(result.output, testing::HasSubstr("SIGTRAP"));
}

TEST(Usage, MistakesExitWithTwoAndTheCause) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> mistakes{
      {{"chek"}, "chek"},
      {{"check", kStep2, "--step", "9"}, "9"},
      {{"check", kStep2, "--step", "2", "--bound", "99"}, "99"},
      {{"check", kStep2, "--step", "2", "--fault", "leek"}, "leek"},
      {{"check", kStep2, "--step", "2", "--replay", "nonsense"}, "nonsense"},
      {{"check", kStep2, "--step", "2", "--property", "step1-model"}, "step 1 only"},
      {{"check", kStep2, "--step", "2", "--replay", "step1-model:1:3"}, "step 1 only"},
      {{"check", kStep2, "--step", "2", "--replay", "churn:0:0.0.0.1"}, "does not fit"},
      {{"check", kStep2, "--step", "2", "--replay", "churn:99"}, "does not fit"},
      {{"explain", "leek"}, "leak"},
      {{"explain", "leak", "--pitfall", "nothing"}, "no-destructor"}};
  for (const auto& [arguments, cause] : mistakes) {
    const Exit result = run_program(arguments);
    EXPECT_EQ(result.status, 2) << cause;
    EXPECT_THAT(result.output, testing::HasSubstr(cause));
  }
}

}  // namespace
}  // namespace poolbook::test
