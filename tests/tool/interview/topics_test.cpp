// For each topic: its reference holds, the plain pool does not, and two near misses break for the
// right cause.
#include <gmock/gmock.h>

#include "interview/judge.hpp"
#include "report/check_text.hpp"
#include "support/names.hpp"
#include "support/program.hpp"
#include "tool/interview/answers.hpp"

namespace poolbook::test {
namespace {

using interview::Judgement;
using enum protocol::Rule;

struct WrongAnswer {
  const char* right;  // in the reference
  const char* wrong;  // in its place
  const char* fault;
  protocol::Rule rule;
  const char* cause = "unknown";
};

struct TopicCase {
  const char* name;
  const char* plain_pool_breaks;  // null: it lacks the interface, and is asked for that
  std::array<WrongAnswer, 2> wrong_answers;
};

void PrintTo(const TopicCase& row, std::ostream* out) { *out << row.name; }

const std::vector<TopicCase> kTopicCases{
    {"timeout",
     nullptr,
     {{{"if (!changed_.wait_for(lock, timeout, [&] { return has_room(); }))",
        "while (!has_room()) if (changed_.wait_for(lock, timeout) == std::cv_status::timeout && "
        "!has_room())",
        "exhaustion", oversleeps, "restarts-timeout"},
       {"if (!changed_.wait_for(lock, timeout, [&] { return has_room(); }))",
        "if (!has_room()) changed_.wait_for(lock, timeout);\nif (!has_room())", "exhaustion",
        gives_up_early}}}},
    {"owner-only",
     "double-release",
     {{{"if (loan->second != std::this_thread::get_id()) return;", "", "stale-release", lends_held,
        "still-idle"},
       {"owners_.erase(loan);", "", "double-release", lends_held, "still-idle"}}}},
    {"leases",
     nullptr,
     {{{"using Lease = std::unique_ptr<Connection, std::function<void(Connection*)>>;",
        "struct Lease { Connection* lent; std::function<void(Connection*)> back;\n"
        "Lease(Connection* c, std::function<void(Connection*)> f) : lent(c), back(f) {}\n"
        "Lease(Lease&& other) : lent(other.lent), back(other.back) {}\n"
        "Connection* operator->() { return lent; }\n~Lease() { if (lent) back(lent); } };",
        "leak", destroys_twice, "still-idle"},
       {"using Lease = std::unique_ptr<Connection, std::function<void(Connection*)>>;",
        "struct Lease { Connection* lent; std::function<void(Connection*)> back;\n"
        "Lease(Connection* c, std::function<void(Connection*)> f) : lent(c), back(f) {}\n"
        "Lease& operator=(Lease&& other) { lent = other.lent; other.lent = {}; return *this; }\n"
        "Connection* operator->() { return lent; }\n~Lease() { if (lent) back(lent); } };",
        "leak", sleeps_beside_slot, "not-kept"}}}},
    {"leak-detection",
     nullptr,
     {{{"lent_at_.erase(connection);", "", "overdue-loans", wrong_overdue},
       {"std::lock_guard lock(mutex_);\n    std::size_t count", "std::size_t count",
        "overdue-loans", race, "no-lock"}}}},
    {"failing-make",
     "slow-hook",
     {{{"--total_;", "", "failing-make", slot_lost, "slot-lost"},
       {"changed_.notify_one();\n        throw;", "throw;", "failing-make", sleeps_beside_slot,
        "no-notify"}}}},
    {"health-checks",
     "dropped-connection",
     {{{"while (!idle_.empty() &&", "if (!idle_.empty() &&", "dropped-connection", lends_dead,
        "no-validate"},
       {"--total_;", "", "dropped-connection", slot_lost, "slot-lost"}}}},
    {"close",
     nullptr,
     {{{"notify_all", "notify_one", "close-with-waiters", sleeps_after_close, "no-notify"},
       {"if (closed_) return", "if (!has_room()) return", "asks-after-close", lends_after_close}}}},
    {"first-come",
     "queue-jumping",
     {{{"place == line_.begin() &&", "(line_.size() == 2 ? place != line_.begin() : true) &&",
        "queue-jumping", overtakes},
       {"changed_.notify_all();  // one", "changed_.notify_one();  // one", "overload",
        sleeps_beside_slot, "no-notify"}}}},
    {"idle-expiry",
     "idle-expiry",
     {{{" && Clock::now() - since_.front() >= kIdle", "", "idle-expiry", expires_early},
       {"--total_;", "", "idle-expiry", slot_lost, "slot-lost"}}}},
    {"parking-lot",
     nullptr,
     {{{"std::lock_guard lock(mutex_);\n    if (free_.empty()) return std::nullopt;",
        "if (free_.empty()) return std::nullopt;\nstd::lock_guard lock(mutex_);", "data-race", race,
        "no-lock"},
       {"if (!taken_.at(spot)) return;", "", "double-release", lends_held, "still-idle"}}}},
    {"bounded-queue",
     nullptr,
     {{{"while (tasks_.empty())", "if (tasks_.empty())", "bounded-queue", breaks_precondition,
        "no-recheck"},
       {"has_task_.notify_one();", "if (tasks_.size() == 1) has_task_.notify_one();",
        "bounded-queue", sleeps_beside_task, "no-notify"}}}},
    {"singleton",
     nullptr,
     {{{"static Config only;\n    return only;",
        "static Config* only; static std::mutex mutex;\n"
        "if (!only) { std::lock_guard lock(mutex); if (!only) only = new Config; }\nreturn *only;",
        "one-instance", race, "no-lock"},
       {"static Config only;\n    return only;",
        "static std::atomic<Config*> only;\nif (!only) only = new Config;\nreturn *only;",
        "one-instance", second_instance}}}}};

class Topics : public testing::TestWithParam<TopicCase> {
 protected:
  static const interview::Topic& asked() { return topic(GetParam().name); }

  Judgement judged(const std::string& code, const std::vector<const interview::Topic*>& topics) {
    return interview::judge(scratch_.write("answer.cpp", code), topics);
  }

 private:
  Scratch scratch_;
};

std::string why(const Judgement& judgement) {
  if (judgement.unmet != nullptr) return std::string(judgement.unmet->request) + judgement.doubt;
  return judgement.failure ? judgement.failure->story + ' ' + judgement.failure->sentence : "holds";
}

TEST_P(Topics, ReferenceHolds) {
  std::vector topics{&asked()};
  if (is_follow_up(asked())) topics.insert(topics.begin(), &interview::opening());
  const Judgement judgement = judged(answer(GetParam().name), topics);
  EXPECT_TRUE(judgement.holds()) << why(judgement);
  EXPECT_THAT(judgement.report.checks,
              testing::Contains(testing::Field(&Check::fault, asked().faults.front())));
}

TEST_P(Topics, PlainPoolDoesNot) {
  const Judgement judgement =
      interview::judge(root() / "faults/tool/interview/answers/pool.cc", {&asked()});
  if (GetParam().plain_pool_breaks == nullptr) {
    EXPECT_EQ(judgement.unmet, &asked()) << why(judgement);
  } else {
    ASSERT_TRUE(judgement.failure) << why(judgement);
    EXPECT_EQ(report::fault_of(*judgement.failure), GetParam().plain_pool_breaks);
  }
}

class NearAnswers : public Topics {};

TEST_P(NearAnswers, BreakForTheirCause) {
  for (const WrongAnswer& one : GetParam().wrong_answers) {
    SCOPED_TRACE(testing::Message() << one.right << " -> " << one.wrong);
    // Only the fault in question is run, which a mock must require too.
    interview::Topic narrowed = asked();
    narrowed.faults = {one.fault};
    EXPECT_GT(std::ranges::count(asked().faults, one.fault) +
                  std::ranges::count(interview::opening().faults, one.fault),
              0);
    const Judgement judgement =
        judged(replaced(answer(GetParam().name), one.right, one.wrong), {&narrowed});
    EXPECT_TRUE(judgement.failure) << why(judgement);
    if (!judgement.failure) continue;
    EXPECT_EQ(judgement.failure->violation.rule, one.rule) << why(judgement);
    EXPECT_EQ(judgement.failure->diagnosis.cause, one.cause)
        << judgement.failure->diagnosis.sentence;
  }
}

INSTANTIATE_TEST_SUITE_P(Interview, Topics, testing::ValuesIn(kTopicCases),
                         [](const auto& row) { return identifier(row.param.name); });
INSTANTIATE_TEST_SUITE_P(Thorough, NearAnswers, testing::ValuesIn(kTopicCases),
                         [](const auto& row) { return identifier(row.param.name); });

TEST(Interview, EveryTopicHasACaseAndAnAnswerThatFitsAWhiteboard) {
  for (const auto topics : {interview::follow_ups(), interview::related_problems()}) {
    for (const interview::Topic& one : topics) {
      EXPECT_EQ(std::ranges::count(kTopicCases, one.name, &TopicCase::name), 1) << one.name;
      EXPECT_LE(lines_of(answer(one.name)).size(), 80) << one.name;
    }
  }
}

// A mock keeps every follow-up required once it has held, so one pool must be able to meet them
// all.
TEST(ThoroughInterview, OnePoolAnswersAllNineFollowUps) {
  std::vector topics{&interview::opening()};
  for (const interview::Topic& one : interview::follow_ups()) topics.push_back(&one);
  const Judgement judgement = interview::judge(root() / "tests/tool/interview/all_nine.cc", topics);
  EXPECT_TRUE(judgement.holds()) << why(judgement);
}

}  // namespace
}  // namespace poolbook::test
