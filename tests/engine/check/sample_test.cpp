// Pools in other styles get the verdicts in tests/pools/labels.tsv.
#include <gmock/gmock.h>

#include <sstream>
#include <string>
#include <vector>

#include "driver/run.hpp"
#include "report/check_text.hpp"
#include "report/json.hpp"
#include "support/edit.hpp"
#include "support/program.hpp"

namespace poolbook::test {
namespace {

struct Sample {
  std::string file;
  int step = 0;
  std::string expect;
  std::string invariants;  // that may break first; for a pool that passes, the advice that it earns
};

std::vector<Sample> samples() {
  std::vector<Sample> found;
  for (const std::string& line : lines_of(read_file(root() / "tests/pools/labels.tsv"))) {
    Sample sample;
    std::istringstream fields(line);
    if (fields >> sample.file >> sample.step >> sample.expect >> sample.invariants) {
      found.push_back(sample);
    }
  }
  return found;
}

class Samples : public testing::TestWithParam<Sample> {
 protected:
  // A sample is a whole pool, or a diff against k13a.hpp.
  PoolFile file() const {
    const std::filesystem::path path = root() / "tests/pools" / GetParam().file;
    if (path.extension() != ".diff") return {path, GetParam().step};
    const std::string text = patched(read_file(path.parent_path() / "k13a.hpp"), read_file(path));
    return {scratch_.write("pool.hpp", text), GetParam().step};
  }

 private:
  Scratch scratch_;
};

TEST_P(Samples, GetTheirVerdict) {
  const Sample& sample = GetParam();
  const Report result = run(file());
  EXPECT_EQ(result.passed() ? "pass" : "fail", sample.expect) << report::checks_text(result, {});
  if (const Break* failure = report::first_failure(result, false)) {
    EXPECT_THAT(sample.invariants, testing::HasSubstr(about(failure->invariant).name));
  }
  if (result.passed() && sample.invariants != "-") {
    EXPECT_THAT(result.advice, testing::Contains(testing::Field(&Advice::name, sample.invariants)));
  }
}

class SampleReports : public Samples {};

TEST_P(SampleReports, AreTheSameEveryTime) {
  const PoolFile pool = file();
  EXPECT_EQ(report::json_text(run(pool, {.bound = 1})), report::json_text(run(pool, {.bound = 1})));
}

std::string stem_of(const testing::TestParamInfo<Sample>& test) {
  return std::filesystem::path(test.param.file).stem();
}

INSTANTIATE_TEST_SUITE_P(, Samples, testing::ValuesIn(samples()), stem_of);
INSTANTIATE_TEST_SUITE_P(Thorough, SampleReports, testing::ValuesIn(samples()), stem_of);

}  // namespace
}  // namespace poolbook::test
