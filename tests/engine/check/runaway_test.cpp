// A pool that crashes or runs away gets a diagnosis, never a pass, and leaves nothing behind.
#include <gmock/gmock.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <nlohmann/json.hpp>
#include <string>

#include "support/edit.hpp"
#include "support/program.hpp"

namespace poolbook::test {
namespace {

struct Runaway {
  std::string name;
  std::string top;
  std::string statement;
  std::string invariant;
  std::string diagnosis;
};

const std::vector<Runaway> kRunaways{
    {"null_pointer", "int* volatile nowhere;", "*nowhere = 1;", "safe", "crashes"},
    {"failed_assert", "#include <cassert>", "assert(total_ > 99);", "safe", "total_ > 99"},
    {"recursion", "inline int dive(int n) { volatile int keep = dive(n + 1); return keep; }",
     "dive(0);", "safe", "overflows its stack"},
    {"empty_loop", "", "for (;;) {}", "prompt", "loop"},
    {"loop_at_start_up", "inline const int never = [] { for (;;) {} return 0; }();", "", "prompt",
     "loop"},
    {"locking_loop", "", "for (;;) std::lock_guard again(mutex_);", "prompt", "spin"},
    {"sleeping_loop", "#include <thread>",
     "for (;;) std::this_thread::sleep_for(std::chrono::seconds(1));", "prompt", "still blocked"},
    {"deadlock", "", "std::lock_guard first(mutex_);", "safe", "mutex"},
    {"exit", "#include <cstdlib>", "std::exit(0);", "safe", "exit"},
    {"quiet_exit", "#include <cstdlib>", "std::_Exit(0);", "safe", "ends the whole program"},
    {"exit_at_start_up", "#include <cstdlib>\ninline const int gone = (std::exit(0), 0);", "",
     "safe", "exit"},
    {"allocation", "char* volatile kept;", "for (;;) kept = new char[4096];", "safe",
     "allocates without end"},
    {"stream_flood", "#include <iostream>", "for (;;) std::cout << \"a line of text\\n\";", "safe",
     "floods"},
    {"stdio_flood", "#include <cstdio>", "for (;;) std::fputs(\"a line of text\\n\", stderr);",
     "safe", "floods"},
    {"raw_flood", "#include <unistd.h>", "while (write(1, \"text\\n\", 5) != 0) {}", "safe",
     "floods"},
};

class Runaways : public testing::TestWithParam<Runaway> {};

TEST_P(Runaways, AreDiagnosed) {
  const Runaway& runaway = GetParam();
  const Scratch folder;
  folder.write("pool.hpp", step2_with(runaway.top, runaway.statement));
  prctl(PR_SET_CHILD_SUBREAPER, 1);  // an orphan would become our child

  const Exit result = run_program(
      {"check", "pool.hpp", "--step", "2", "--fault", "churn", "--json"}, folder.path());
  ASSERT_EQ(result.status, 1) << result.output;
  const auto check = nlohmann::json::parse(result.output).at("checks").at(0);
  EXPECT_EQ(check.at("invariant"), runaway.invariant) << check;
  EXPECT_THAT(check.dump(), testing::HasSubstr(runaway.diagnosis));
  EXPECT_LE(check.at("trace").size(), 15U);
  EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1);
}

INSTANTIATE_TEST_SUITE_P(, Runaways, testing::ValuesIn(kRunaways),
                         [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace poolbook::test
