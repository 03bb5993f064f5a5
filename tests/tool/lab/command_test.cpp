// `poolbook lab`, as a learner or a script meets it.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "lab/lab_json.hpp"
#include "outcome.hpp"
#include "report/text.hpp"
#include "support/program.hpp"

namespace poolbook::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using Words = std::vector<std::string>;

Exit run_lab(Words words) {
  words.insert(words.begin(), "lab");
  return run_program(std::move(words));
}

std::string output_of(const Words& words) {
  const Exit exit = run_lab(words);
  EXPECT_EQ(exit.status, 0) << exit.output;
  return exit.output;
}

std::string refusal_of(const Words& words) {
  const Exit exit = run_lab(words);
  EXPECT_EQ(exit.status, 2) << testing::PrintToString(words);
  return exit.output;
}

Words lab_names() {
  Words names;
  for (const lab::Lab& each : lab::labs()) names.emplace_back(each.name);
  return names;
}

TEST(LabCommand, WithNoNameItListsTheLabs) {
  const std::string text = output_of({});
  const json listed = json::parse(output_of({"--json"})).at("labs");
  Words names;
  for (const json& entry : listed) {
    names.push_back(entry.at("name"));
    EXPECT_THAT(text, HasSubstr(entry.at("summary")));
  }
  EXPECT_THAT(names, testing::ElementsAre("portal", "sizing", "order", "warmup", "lifetime",
                                          "validation", "fairness"));
  const json& pages = listed.at(0).at("flags").at(0);
  EXPECT_EQ(pages.at("name"), "pages");
  EXPECT_EQ(pages.at("default"), 200);
  EXPECT_EQ(pages.at("min"), 1);
  EXPECT_EQ(pages.at("max"), 20'000);
}

TEST(LabCommand, AWrongNameIsAnsweredWithTheRightOnes) {
  EXPECT_THAT(refusal_of({"protal"}), AllOf(HasSubstr("'protal'"), HasSubstr("portal, sizing")));
}

TEST(LabCommand, AFlagOfAnotherLabIsRefused) {
  EXPECT_THAT(refusal_of({"order", "--pages", "5"}), HasSubstr("--pages"));
}

TEST(LabCommand, AFlagTakesOnlyANumberOfItsKind) {
  for (const std::string text : {"many", "1.5", "12x", "nan", "inf", "1e999"}) {
    EXPECT_THAT(refusal_of({"portal", "--pages", text}),
                HasSubstr("--pages takes a whole number from 1 to 20000, not '" + text + "'"));
  }
}

TEST(LabCommand, FlagsThatTogetherAskTooMuchAreRefusedByName) {
  for (const Words& words : {Words{"sizing", "--rate", "10000"},
                             {"sizing", "--query-ms", "1000", "--rate", "2000"},
                             {"order", "--length-s", "3600", "--rate", "1000"},
                             {"warmup", "--rate", "10000"},
                             {"warmup", "--making", "21"},
                             {"lifetime", "--lifetime-min", "600"},
                             {"validation", "--cap", "100", "--bursts", "4000", "--sweep-ms", "50"},
                             {"fairness", "--reserve", "4"}}) {
    EXPECT_THAT(refusal_of(words), HasSubstr(words[1]));
  }
}

TEST(LabCommand, FlagsReachTheFiguresInJson) {
  const json result = json::parse(
      output_of({"portal", "--pages", "30", "--allowed", "10", "--query-ms", "0.5", "--json"}));
  EXPECT_EQ(result.at("settings").at("query-ms"), 0.5);
  const json& no_pool = result.at("experiments").at(0).at("rows").at(0);
  EXPECT_EQ(no_pool.at("name"), "no pool");
  EXPECT_EQ(no_pool.at("refused"), 20);
  EXPECT_EQ(no_pool.at("mean_page_ms"), 50.5);
}

TEST(LabCommand, ACopyOfTheProgramNeedsNoOtherFileAndNoCompiler) {
  const Scratch folder;
  std::filesystem::copy_file(home() / "poolbook", folder.path() / "poolbook");
  const Exit exit =
      execute({.arguments = {"env", "-i", folder.path() / "poolbook", "lab", "order"}});
  EXPECT_EQ(exit.status, 0);
  EXPECT_THAT(exit.output, HasSubstr("* LIFO   o FIFO"));
}

TEST(LabCommand, TheLargestPortalFitsIn2GiBAndLessGetsAClearError) {
  const auto within = [](long mebibytes) {
    return execute({.arguments = {"prlimit", fmt::format("--as={}", mebibytes << 20),
                                  home() / "poolbook", "lab", "portal", "--pages", "20000"}});
  };
  EXPECT_EQ(within(2048).status, 0);
  const Exit starved = within(512);
  EXPECT_EQ(starved.status, 2);
  EXPECT_THAT(starved.output, HasSubstr("out of memory"));
}

TEST(LabCommand, AnEarlierRunDoesNotSwayTheNext) {
  const auto figures = [] {
    const lab::Lab& order = named(lab::labs(), "order");
    return lab::lab_json(order, {}, order.run({}));
  };
  const auto first = figures();
  EXPECT_EQ(figures(), first);
}

class EveryLab : public testing::TestWithParam<std::string> {
 protected:
  static const lab::Lab& chosen() { return named(lab::labs(), GetParam()); }
};

INSTANTIATE_TEST_SUITE_P(Lab, EveryLab, testing::ValuesIn(lab_names()),
                         [](const auto& test) { return test.param; });

TEST_P(EveryLab, OpensWithAQuestionAndFitsTheTerminal) {
  const std::string text = output_of({GetParam()});
  EXPECT_THAT(
      text, testing::StartsWith("Predict before you read on:\n" + report::wrap(chosen().question)));
  for (const std::string& line : lines_of(text)) EXPECT_LE(line.size(), report::kWidth) << line;
}

TEST_P(EveryLab, TheSeedDecidesTheResult) {
  const auto with_seed = [](const char* seed) {
    return json::parse(output_of({GetParam(), "--seed", seed, "--json"})).at("experiments");
  };
  const json first = with_seed("7");
  EXPECT_EQ(first, with_seed("7"));
  EXPECT_NE(first, with_seed("8"));
}

TEST_P(EveryLab, EachColumnAndAxisHasAUnit) {
  const json experiments = json::parse(output_of({GetParam(), "--json"})).at("experiments");
  ASSERT_FALSE(experiments.empty());
  for (const json& experiment : experiments) {
    for (const auto& [key, column] : experiment.at("columns").items()) {
      EXPECT_NE(column.at("unit"), "") << key;
      for (const json& row : experiment.at("rows")) EXPECT_TRUE(row.at(key).is_number()) << key;
    }
    for (const json& plot : experiment.at("plots")) {
      EXPECT_NE(plot.at("x").at("unit"), "");
      if (plot.at("shape") == "bars") continue;
      EXPECT_NE(plot.at("y").at("unit"), "");
    }
  }
}

TEST_P(EveryLab, EachFlagStatesItsLimitsAndKeepsThem) {
  const std::string help = output_of({GetParam(), "--help"});
  for (const lab::Flag& flag : chosen().flags) {
    const std::string name = fmt::format("--{}", flag.name);
    const std::string range = lab::range_of(flag);
    EXPECT_THAT(help, AllOf(HasSubstr(name), HasSubstr(range)));
    for (const double outside : {flag.least - 1, flag.most + 1}) {
      EXPECT_THAT(refusal_of({GetParam(), fmt::format("{}={}", name, outside)}),
                  AllOf(HasSubstr(name), HasSubstr(range)));
    }
  }
}

TEST_P(EveryLab, RunsWithNextToNothingToMeasure) {
  Words words{GetParam()};
  for (const lab::Flag& flag : chosen().flags) {
    words.push_back(fmt::format("--{}={}", flag.name, flag.least));
  }
  EXPECT_THAT(output_of(words), testing::Not(testing::ContainsRegex("\\b(nan|inf)\\b")));
}

}  // namespace
}  // namespace poolbook::test
