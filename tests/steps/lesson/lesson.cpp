// The plain truth: each step against every fault and the properties, red wherever it breaks.
#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "driver/run.hpp"
#include "protocol/fault.hpp"
#include "report/trace_text.hpp"
#include "support/names.hpp"

namespace poolbook::test {
namespace {

class Survives : public testing::Test {
 public:
  Survives(int step, std::string_view name) : step_(step), name_(name) {}

 private:
  void TestBody() override {
    const Report result = run(reference(step_), {.only = {name_}});
    for (const Check& check : result.checks) {
      if (check.verdict == Verdict::cannot_happen) GTEST_SKIP() << "It cannot happen in this step.";
      if (check.verdict == Verdict::holds) continue;
      const FaultInfo& fault = *find_fault(name_);
      FAIL() << report::break_text(check.failure, {}) << "\nStep " << fault.from
             << " must survive this: " << fault.fix << '.';
    }
    for (const Property& property : result.properties) {
      if (property.verdict == Verdict::holds) continue;
      FAIL() << "The smallest case that fails: " << property.counterexample << '\n'
             << report::break_text(property.failure, {});
    }
  }

  int step_;
  std::string name_;
};

void add_cases() {
  std::vector<std::string_view> names;
  for (const FaultInfo* fault : faults_for(kSteps)) names.push_back(fault->name);
  // Step 1's model is left out, because it fits only a pool with no cap.
  for (const Step& step : first_steps().subspan(1)) names.push_back(step.model);
  names.push_back(kWorkloadProperty);
  for (int step = 1; step <= kSteps; ++step) {
    const std::string suite = "LessonStep" + std::to_string(step);
    for (const std::string_view name : names) {
      testing::RegisterTest(suite.c_str(), identifier(name).c_str(), nullptr, nullptr, __FILE__,
                            __LINE__, [=] { return new Survives(step, name); });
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
