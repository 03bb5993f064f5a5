// The plain truth: one case for each step and fault, which fails if the fault breaks that step.
#include <gtest/gtest.h>

#include <string>

#include "report/trace_text.hpp"
#include "runner/run.hpp"
#include "support/names.hpp"

namespace poolbook::test {
namespace {

class Survives : public testing::Test {
 public:
  Survives(int step, const FaultInfo& fault) : step_(step), fault_(fault) {}

 private:
  void TestBody() override {
    const Check check = run(reference(step_), {.only = {std::string(fault_.name)}}).checks.at(0);
    if (check.verdict == Verdict::cannot_happen) GTEST_SKIP() << "It cannot happen in this step.";
    if (check.verdict == Verdict::breaks) {
      FAIL() << report::break_text(check.failure, {}, 40) << "\nStep " << fault_.from
             << " must survive this: " << fault_.fix << '.';
    }
  }

  int step_;
  const FaultInfo& fault_;
};

void add_cases() {
  for (int step = 1; step <= kSteps; ++step) {
    const std::string suite = "LessonStep" + std::to_string(step);
    for (const FaultInfo* fault : faults_for(step)) {
      testing::RegisterTest(suite.c_str(), identifier(fault->name).c_str(), nullptr, nullptr,
                            __FILE__, __LINE__, [=] { return new Survives(step, *fault); });
    }
  }
}

}  // namespace
}  // namespace poolbook::test

int main(int count, char** arguments) {
  testing::InitGoogleTest(&count, arguments);
  poolbook::test::add_cases();
  return RUN_ALL_TESTS();
}
