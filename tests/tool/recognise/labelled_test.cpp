// Pools as an interview would have them, through the program. labels.sh runs all of them.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/program.hpp"

namespace poolbook::test {
namespace {

using testing::HasSubstr;

Exit run_on(const std::string& folder, std::vector<std::string> arguments) {
  return run_program(std::move(arguments), root() / "tests/pools/own" / folder);
}

TEST(OwnShape, AClassWithAMainBreaksAndEachCommandTakesIt) {
  const Exit checked = run_on("n01", {"check", "connection_pool.cpp", "--json", "--bound", "1"});
  ASSERT_EQ(checked.status, 1) << checked.output;
  const auto told = nlohmann::json::parse(checked.output);
  EXPECT_EQ(told["step"], 0);
  EXPECT_EQ(told["recognised"]["class"], "ConnectionPool");
  EXPECT_EQ(told["recognised"]["release"], "releaseConnection()");
  EXPECT_EQ(told["recognised"]["when_full"], "blocks");
  EXPECT_EQ(told["diagnosis"]["cause"], "no-recheck");
  const auto& woken = told["checks"][3];
  ASSERT_EQ(woken["fault"], "spurious-wakeup");
  EXPECT_THAT(woken["trace"].dump(), HasSubstr("calls getConnection(), waits"));
  EXPECT_EQ(run_on("n01", {"check", "connection_pool.cpp", "--replay", woken["replay"]}).status, 1);
  EXPECT_THAT(run_on("n01", {"hint", "connection_pool.cpp"}).output, HasSubstr("Hint 1 of 3"));
  EXPECT_THAT(run_on("n01", {"play", "stolen-wakeup", "connection_pool.cpp"}).output,
              HasSubstr("C arrives just as A gives it back"));
}

TEST(OwnShape, ADraftedAdapterIsCheckedAsItIs) {
  const Scratch scratch;
  const auto adapter =
      scratch.write("an adäpter.hpp", run_on("n25", {"adapt", "sql_conn_pool.cpp"}).output);
  const Exit checked =
      run_on("n25", {"check", "sql_conn_pool.h", "sql_conn_pool.cpp", adapter, "--bound", "0"});
  EXPECT_EQ(checked.status, 0) << checked.output;
  EXPECT_THAT(checked.output, HasSubstr("This is a correct step 2. A double release"));
}

TEST(OwnShape, ATemplateWithATimedMemberTemplatePasses) {
  const Exit checked = run_on("n13", {"check", "bounded_pool.hpp", "--bound", "0"});
  EXPECT_EQ(checked.status, 0) << checked.output;
  EXPECT_THAT(checked.output, HasSubstr("try_acquire_for(timeout), try_acquire(); its handle"));
}

TEST(OwnShape, AStatusCodeWithAnOutParameterPasses) {
  const Exit checked = run_on("y17", {"check", "cursor_pool.cpp", "--bound", "1"});
  EXPECT_EQ(checked.status, 0) << checked.output;
  EXPECT_THAT(run_on("y17", {"check", "cursor_pool.h"}).output, HasSubstr("name it too"));
}

TEST(OwnShape, ALeaseThatIsStillArmedAfterAMoveFails) {
  EXPECT_EQ(run_on("n11", {"check", "pool.hpp", "--fault", "leak"}).status, 1);
}

TEST(OwnShape, LendingTwiceIsNotTakenForACap) {
  const Exit checked = run_on("y16", {"check", "engine_pool.cpp", "--fault", "churn"});
  EXPECT_EQ(checked.status, 1);
  EXPECT_THAT(checked.output, HasSubstr("which it already holds"));
}

}  // namespace
}  // namespace poolbook::test
