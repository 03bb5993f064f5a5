// The book is not built while an invariant lacks code or a check.
#include <gmock/gmock.h>

#include "generator/invariant_parts.hpp"

namespace poolbook::book {
namespace {

class InvariantGate : public testing::Test {
 protected:
  InvariantGate() {
    for (int step = 1; step <= kSteps; ++step) keepers_[step] = keepers_of(step);
    for (const InvariantInfo& info : kInvariants) {
      Check& check = evidence_.emplace_back().check;
      check.verdict = Verdict::breaks;
      check.failure.invariant = info.invariant;
    }
  }

  std::string complaint() const {
    try {
      require_code_and_check(keepers_, evidence_);
      return "";
    } catch (const std::runtime_error& error) {
      return error.what();
    }
  }

  Keepers keepers_;
  Evidence evidence_;
};

TEST_F(InvariantGate, TheStepsTagEveryInvariant) { EXPECT_EQ(complaint(), ""); }

TEST_F(InvariantGate, NamesOneWithoutCode) {
  keepers_.erase(4);
  EXPECT_EQ(complaint(), "no step has a @keeps{clean} tag");
}

TEST_F(InvariantGate, NamesOneWithoutACheck) {
  evidence_.back().check.verdict = Verdict::holds;
  EXPECT_EQ(complaint(), "no check was seen to break 'safe'");
}

}  // namespace
}  // namespace poolbook::book
