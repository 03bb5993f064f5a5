// Each lab's lesson holds whatever the seed, and goes away when its cause does.
#include <gtest/gtest.h>

#include "outcome.hpp"

namespace poolbook::test {
namespace {

class LabLesson : public testing::TestWithParam<int> {
 protected:
  static Outcome run(std::string_view name, std::map<std::string, double> flags = {}) {
    flags["seed"] = GetParam();
    return {name, flags};
  }
};

INSTANTIATE_TEST_SUITE_P(Seed, LabLesson, testing::Range(1, 6), testing::PrintToStringParamName());

TEST_P(LabLesson, WithoutACapMostPagesAreRefused) {
  const Outcome portal = run("portal");
  for (const Table& rush : {portal["cold"], portal["warm"]}) {
    EXPECT_EQ(rush("no pool", "served"), 50);
    EXPECT_EQ(rush("no pool", "refused"), 150);
    EXPECT_EQ(rush("no pool", "mean_page_ms"), 52);
    EXPECT_EQ(rush("step 1", "refused"), 150);
  }
  EXPECT_EQ(portal["warm"]("step 1", "mean_page_ms"), 2);
}

TEST_P(LabLesson, FromStep2OnTheCapHoldsAndEveryPageIsServed) {
  const Outcome portal = run("portal");
  for (const char* step : {"step 2", "step 3", "step 4"}) {
    for (const Table& rush : {portal["cold"], portal["warm"]}) {
      EXPECT_EQ(rush(step, "served"), 200) << step;
      EXPECT_EQ(rush(step, "refused"), 0) << step;
      EXPECT_LE(rush(step, "most_open"), 50) << step;
    }
    EXPECT_EQ(portal["warm"](step, "opened"), 0) << step;
    EXPECT_LE(portal["warm"](step, "worst_page_ms"), 4 * 2) << step;  // four turns of one query
  }
}

TEST_P(LabLesson, ConnectingUnderTheLockMakesAColdStartSerial) {
  const Table cold = run("portal", {{"allowed", 30}, {"connect-ms", 20}})["cold"];
  EXPECT_GT(cold("step 2", "mean_page_ms"), 30 * 20);
  EXPECT_GT(cold("step 3", "mean_page_ms"), 30 * 20);
  EXPECT_LT(cold("step 4", "mean_page_ms"), 2 * 20);
}

TEST_P(LabLesson, ACapNeedsRoomAboveLittlesLawAndBelowTheServersLimit) {
  const Outcome sizing = run("sizing");

  const Table cap = sizing["cap"];
  for (const lab::Row& row : cap.rows) {
    EXPECT_NEAR(cap(row.name, "in_use") / cap(row.name, "littles_law"), 1, 0.05) << row.name;
  }
  EXPECT_GT(cap("cap 3", "timed_out_percent"), 5);
  EXPECT_GT(cap("cap 4", "p99_wait_ms"), 10 * cap("cap 8", "p99_wait_ms"));

  const Table slow = sizing["slow-borrower"];
  EXPECT_GT(slow("cap 4", "wait_with_ms"), 3 * slow("cap 4", "wait_without_ms"));
  EXPECT_LT(slow("cap 8", "wait_with_ms"), 1);

  const Table fleet = sizing["replicas"];
  EXPECT_EQ(fleet("5 x 20", "refused_percent"), 0);
  EXPECT_GT(fleet("20 x 20", "refused_percent"), 10);
  EXPECT_EQ(fleet("20 x 5", "refused_percent"), 0);
}

TEST_P(LabLesson, LifoShrinksAndFifoWearsEvenly) {
  const Table idle = run("order")["idle"];
  EXPECT_LT(idle("LIFO", "open_at_end"), 10);
  EXPECT_EQ(idle("FIFO", "open_at_end"), 20);
  EXPECT_GT(idle("LIFO", "most_loans"), 100 * idle("LIFO", "fewest_loans"));
  EXPECT_LT(idle("FIFO", "most_loans"), 1.1 * idle("FIFO", "fewest_loans"));
}

TEST_P(LabLesson, EvenFifoShrinksIfATurnTakesLongerThanTheIdleTimeout) {
  EXPECT_LT(run("order", {{"rate", 1}})["idle"]("FIFO", "open_at_end"), 20);
}

TEST_P(LabLesson, WarmUpHidesTheFirstConnectsAndALimitCalmsTheStorm) {
  const Outcome warmup = run("warmup");

  const Table start = warmup["cold-start"];
  EXPECT_EQ(start("cold", "first_p99_ms"), 50);
  EXPECT_EQ(start("cold", "later_p99_ms"), 0);
  EXPECT_EQ(start("warmed up", "first_p99_ms"), 0);
  EXPECT_GT(start("warmed up", "ready_after_ms"), start("cold", "ready_after_ms"));

  const Table failover = warmup["failover"];
  EXPECT_GT(failover("no limit", "most_handshakes"), 300);
  EXPECT_LE(failover("limit 2", "most_handshakes"), 20 * 2);
  EXPECT_GT(failover("no limit", "p99_wait_ms"), 5 * failover("limit 2", "p99_wait_ms"));
  EXPECT_EQ(failover("limit 2", "timed_out"), 0);
}

TEST_P(LabLesson, ACreationLimitSlowsABusyPoolIfTheServerHasCoresToSpare) {
  const Table failover =
      run("warmup", {{"replicas", 4}, {"cores", 1000}, {"query-ms", 50}})["failover"];
  EXPECT_LE(failover("no limit", "p99_wait_ms"), 50);
  EXPECT_GT(failover("limit 2", "p99_wait_ms"), 2 * failover("no limit", "p99_wait_ms"));
}

TEST_P(LabLesson, ALifetimeBeatsTheFirewallAndJitterBreaksTheWave) {
  const Outcome lifetime = run("lifetime");

  const Table firewall = lifetime["firewall"];
  EXPECT_GT(firewall("no lifetime", "failed_percent"), 15);
  EXPECT_GT(firewall("45 min", "failed_percent"), 0);
  EXPECT_EQ(firewall("30 min", "failed_percent"), 0);
  EXPECT_EQ(firewall("25 min", "failed_percent"), 0);
  EXPECT_GT(firewall("7.5 min", "opened"), firewall("25 min", "opened"));

  const Table wave = lifetime["wave"];
  EXPECT_EQ(wave("no jitter", "busiest_second"), 20 * 10);
  EXPECT_LT(wave("no jitter", "fewest_open"), 50);
  EXPECT_LT(wave("15% jitter", "busiest_second"), 20);
  EXPECT_GT(wave("15% jitter", "fewest_open"), 180);
}

TEST_P(LabLesson, EachCheckTradesLatencyForDeadLoans) {
  const Table check = run("validation")["strategies"];
  const double unchecked = check("none", "dead_lent");
  EXPECT_GT(unchecked, 100);
  EXPECT_GT(check("on return", "dead_lent"), 0.7 * unchecked);
  EXPECT_NEAR(check("passive", "dead_lent") / unchecked, 0.5, 0.2);
  EXPECT_LT(check("sweep", "dead_lent"), 0.3 * unchecked);
  EXPECT_LT(check("active if idle", "dead_lent"), 0.05 * unchecked);
  EXPECT_EQ(check("active", "dead_lent"), 0);
  EXPECT_LT(check("retry", "failed"), 0.02 * unchecked);

  for (const char* free : {"none", "passive", "sweep"}) EXPECT_EQ(check(free, "added_ms"), 0);
  EXPECT_NEAR(check("active", "added_ms"), 1, 0.05);
  EXPECT_LT(check("active if idle", "added_ms"), 0.3);
  EXPECT_GT(check("sweep", "extra_trips"), 3 * check("active if idle", "extra_trips"));
  EXPECT_GT(check("retry", "extra_trips"), check("retry", "pings"));
}

// By default about two requests meet this, so some seeds see none. Here about 25 do.
TEST_P(LabLesson, AConnectionCanDieAfterItsCheck) {
  const Table check =
      run("validation", {{"query-ms", 20}, {"life-s", 1}, {"bursts", 50}})["strategies"];
  EXPECT_EQ(check("active", "dead_lent"), 0);
  EXPECT_GT(check("active", "failed"), 0);
}

TEST_P(LabLesson, APassiveCheckMissesOnlySilentDeaths) {
  const Table check = run("validation", {{"silent-percent", 0}, {"bursts", 100}})["strategies"];
  EXPECT_GT(check("none", "dead_lent"), 0);
  EXPECT_EQ(check("passive", "dead_lent"), 0);
}

TEST_P(LabLesson, BargingIsFasterButUnfairAndAReserveCostsCapacity) {
  const Outcome fairness = run("fairness");

  const Table waiters = fairness["waiters"];
  const auto barging_over_hand_off = [&](const std::string& wakeup, const char* key) {
    return waiters("barging, " + wakeup, key) / waiters("hand-off, " + wakeup, key);
  };
  EXPECT_NEAR(barging_over_hand_off("0 us", "loans_per_ms"), 1, 0.02);
  EXPECT_GT(barging_over_hand_off("50 us", "loans_per_ms"), 1.3);
  EXPECT_GT(barging_over_hand_off("50 us", "worst_wait_ms"), 5);

  const Table reserve = fairness["reserve"];
  EXPECT_GT(reserve("one queue", "checks_timed_out_percent"), 10);
  EXPECT_EQ(reserve("priority", "checks_timed_out_percent"), 0);
  EXPECT_GT(reserve("priority", "check_p99_wait_ms"), 50);
  EXPECT_EQ(reserve("reserve", "check_p99_wait_ms"), 0);
  EXPECT_LT(reserve("reserve", "served_per_s"), 0.85 * reserve("priority", "served_per_s"));
}

}  // namespace
}  // namespace poolbook::test
