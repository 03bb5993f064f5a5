// What can be said of the drills without a compiler, and a sample that the checker confirms.
#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "drill/design.hpp"
#include "drill/draw.hpp"
#include "support/program.hpp"
#include "tool/drill/confirm.hpp"

namespace poolbook::test {
namespace {

using drill::Drill;
using testing::AllOf;
using testing::Ge;
using testing::Le;

std::vector<Drill> first_drills(std::uint64_t count) {
  std::vector<Drill> drills;
  for (std::uint64_t seed = 1; seed <= count; ++seed) drills.push_back(drill::generate(seed));
  return drills;
}

TEST(Drills, TwoHundredSeedsGiveManyPoolsAndCauses) {
  std::set<std::string> shapes;
  std::set<std::string> causes;
  std::set<std::string> designs;
  int correct = 0;
  for (const Drill& drill : first_drills(200)) {
    shapes.insert(names_aside(drill.source));
    designs.insert(drill.design);
    if (drill.bug) causes.insert(drill.bug->cause);
    correct += drill.bug ? 0 : 1;
    EXPECT_EQ(drill.source == drill.mended, !drill.bug) << drill.seed;
  }
  EXPECT_GE(shapes.size(), 150U);
  EXPECT_GE(causes.size(), 12U);
  EXPECT_EQ(designs.size(), drill::designs().size());
  EXPECT_THAT(correct, AllOf(Ge(28), Le(52)));
}

TEST(Drills, RenamingMakesNoNewPool) {
  EXPECT_EQ(names_aside("template m_idle.pop(\"a\");"),
            names_aside("template free_.pop(\"b c\");"));
  EXPECT_NE(names_aside("template a < b"), names_aside("template a <= b"));
}

// The first output of SplitMix64 from state 0, as its authors publish it.
static_assert(drill::draw(0, std::string_view("\0", 1)) == 0xe220a8397b1dcdafU);

TEST(Drills, EveryMistakeHasAPlaceLinesToBlameAndARequiredFault) {
  std::map<std::string, drill::Mistake> listed;
  for (const drill::Mistake& mistake : drill::mistakes()) listed[mistake.name] = mistake;
  std::set<std::string> placed;
  for (const std::string& design : drill::designs()) {
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
      const drill::Written correct = drill::write(design, seed);
      for (const std::string& name : correct.sites) {
        SCOPED_TRACE(fmt::format("{} in {}, seed {}", name, design, seed));
        ASSERT_TRUE(listed.contains(name));
        placed.insert(name);
        const drill::Written planted = drill::write(design, seed, name);
        EXPECT_NE(planted.source, correct.source);
        EXPECT_THAT(planted.blamed.size(), AllOf(Ge(1U), Le(3U)));
        EXPECT_LE(fault_called(listed[name].fault).from, planted.step);
      }
    }
  }
  for (const auto& [name, mistake] : listed) EXPECT_TRUE(placed.contains(name)) << name;
}

TEST(Drills, AMistakeIsNotPlantedWithoutTheLineThatItBrings) {
  int planted = 0;
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    const drill::Written correct = drill::write("semaphore", seed);
    for (const char* swap : {"wrong-mutex", "pops-other-end"}) {
      if (!correct.sites.contains(swap)) continue;
      ++planted;
      EXPECT_EQ(lines_of(drill::write("semaphore", seed, swap).source).size(),
                lines_of(correct.source).size())
          << swap << ", seed " << seed;
    }
  }
  EXPECT_GT(planted, 0);
}

TEST(Drills, EitherSideOfAGapIsAFairAnswer) {
  const Drill drill = drill::first_drill(
      1, [](const Drill& one) { return one.bug && one.bug->name == "records-no-loan"; });
  const std::vector<std::string> lines = lines_of(drill.source);
  const std::vector<std::string> mended = lines_of(drill.mended);
  const auto above = static_cast<int>(std::ranges::mismatch(lines, mended).in1 - lines.begin());
  EXPECT_TRUE(drill.bug->is_at(above));
  EXPECT_TRUE(drill.bug->is_at(above + 1));
  EXPECT_FALSE(drill.bug->is_at(above + 4));
}

TEST(Drills, TheTextHasNoTell) {
  const auto blanks = [](const std::string& source) {
    return std::ranges::count(lines_of(source), "");
  };
  for (const Drill& drill : first_drills(400)) {
    SCOPED_TRACE(drill.seed);
    EXPECT_EQ(blanks(drill.source), blanks(drill.mended));
    EXPECT_EQ(drill.source.find("//"), std::string::npos);
    EXPECT_EQ(drill.source.find(" \n"), std::string::npos);
    for (const std::string& line : lines_of(drill.source)) EXPECT_LE(line.size(), 75U) << line;
  }
}

TEST(Drills, NoNameStandsUnderTwoWords) {
  std::map<std::string, std::string> word_of;
  for (const std::string& line :
       lines_of(read_file(root() / "faults/tool/drill/parts/words.part"))) {
    if (line.empty()) break;
    if (!line.starts_with("%let ")) continue;
    std::istringstream in(line.substr(5));
    std::string word;
    in >> word;
    for (std::string name; in >> name;) {
      if (name == "~") continue;
      EXPECT_EQ(word_of.emplace(name, word).first->second, word) << name;
    }
  }
  EXPECT_GT(word_of.size(), 200U);
}

TEST(Drills, JsonIsTheContractsAndTheSameEachTime) {
  for (const Drill& drill : first_drills(8)) {
    const Exit exit = run_program({"drill", "--seed", std::to_string(drill.seed), "--json"});
    ASSERT_EQ(exit.status, 0) << exit.output;
    const auto json = nlohmann::json::parse(exit.output);
    EXPECT_EQ(json.at("step"), drill.step);
    EXPECT_EQ(json.at("source"), drill.source);
    ASSERT_EQ(json.at("bug").is_null(), !drill.bug);
    if (!drill.bug) continue;
    EXPECT_EQ(json.at("bug").at("fault"), drill.bug->fault);
    EXPECT_EQ(json.at("bug").at("lines"), drill.bug->lines);
  }
}

// One drill of each step. drill-sweep confirms many more.
TEST(Drills, TheCheckerAgreesWithASample) {
  for (const int step : drill::all_steps()) {
    const Drill drill =
        drill::first_drill(1, [&](const Drill& one) { return one.step == step && one.bug; });
    EXPECT_EQ(doubt_about_planted(drill), "") << drill.seed;
    EXPECT_EQ(doubt_about_mended(drill), "") << drill.seed;
  }
}

}  // namespace
}  // namespace poolbook::test
