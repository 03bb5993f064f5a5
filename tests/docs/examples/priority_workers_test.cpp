#include "examples/priority_workers.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <string>

namespace poolbook::examples {
namespace {

using namespace std::chrono_literals;

// Keeps one worker busy until the returned promise is kept or destroyed.
std::promise<void> occupy(PriorityWorkers& workers) {
  std::promise<void> gate;
  const auto started = std::make_shared<std::promise<void>>();
  const auto task = [started, opened = gate.get_future().share()] {
    started->set_value();
    opened.wait();
  };
  std::future<void> running = started->get_future();
  workers.submit(0, task, 24h);
  running.wait();
  return gate;
}

TEST(PriorityWorkers, RunByPriorityThenInOrderAndFinishEverything) {
  std::string order;
  {
    PriorityWorkers workers(1, 4);
    const auto gate = occupy(workers);
    for (const auto& task : {std::pair{1, 'c'}, {5, 'a'}, {1, 'd'}, {5, 'b'}}) {
      ASSERT_TRUE(workers.submit(task.first, [&order, task] { order += task.second; }, 0ms));
    }
  }
  EXPECT_EQ(order, "abcd");
}

TEST(PriorityWorkers, AFullQueueRefusesUntilThereIsRoom) {
  PriorityWorkers workers(1, 1);
  auto gate = occupy(workers);
  ASSERT_TRUE(workers.submit(0, [] {}, 0ms));
  EXPECT_FALSE(workers.submit(9, [] {}, 0ms));
  auto patient = std::async(std::launch::async, [&] { return workers.submit(0, [] {}, 24h); });
  gate.set_value();
  EXPECT_TRUE(patient.get());
}

TEST(PriorityWorkers, ASlowTaskHoldsUpOnlyItsOwnWorker) {
  PriorityWorkers workers(2, 1);
  const auto gate = occupy(workers);
  bool ran = false;
  workers.submit(0, [&] { ran = true; }, 0ms).value().get();
  EXPECT_TRUE(ran);
}

TEST(PriorityWorkers, AThrowReachesTheSubmitterAndSparesTheWorker) {
  PriorityWorkers workers(1, 1);
  auto failed = workers.submit(0, [] { throw std::runtime_error("failed"); }, 0ms);
  EXPECT_THROW(failed.value().get(), std::runtime_error);
  EXPECT_NO_THROW(workers.submit(0, [] {}, 0ms).value().get());
}

TEST(PriorityWorkers, RunEveryTaskOnceUnderContention) {
  std::atomic<int> ran = 0;
  {
    PriorityWorkers workers(3, 2);
    const auto submit_many = [&] {
      for (int i = 0; i < 500; ++i) workers.submit(i % 7, [&] { ++ran; }, 24h);
    };
    const std::jthread first(submit_many);
    const std::jthread second(submit_many);
  }
  EXPECT_EQ(ran, 1000);
}

TEST(PriorityWorkers, NeedAThreadAndAPlace) {
  EXPECT_THROW(PriorityWorkers(0, 1), std::invalid_argument);
  EXPECT_THROW(PriorityWorkers(1, 0), std::invalid_argument);
}

}  // namespace
}  // namespace poolbook::examples
