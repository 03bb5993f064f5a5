// Ten times the pages costs about ten times as much. Time is counted in the simulator's operations,
// which no machine changes.
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdint>

#include "outcome.hpp"
#include "sim/engine.hpp"

namespace poolbook::test {
namespace {

double operations_for(double pages, double allowed) {
  const std::uint64_t before = sim::operations();
  const Outcome portal("portal", {{"pages", pages}, {"allowed", allowed}});
  EXPECT_EQ(portal["cold"]("step 4", "served"), pages);
  return static_cast<double>(sim::operations() - before);
}

// In a process of its own, because a peak never comes down.
double peak_memory_for(double pages) {
  const pid_t child = fork();
  if (child == 0) {
    _exit(Outcome("portal", {{"pages", pages}})["cold"]("step 4", "served") == pages ? 0 : 1);
  }
  int status = -1;
  rusage usage{};
  EXPECT_EQ(wait4(child, &status, 0, &usage), child);
  EXPECT_EQ(status, 0);
  return static_cast<double>(usage.ru_maxrss);
}

TEST(LabScaling, WorkGrowsWithThePagesAndNotWithTheConnections) {
  const double few = operations_for(500, 50);
  EXPECT_NEAR(operations_for(5000, 50) / few, 10, 2);
  EXPECT_LT(operations_for(5000, 500) / few, 12);
}

TEST(LabScaling, MemoryGrowsWithThePages) {
  const double few = peak_memory_for(2000);
  const double many = peak_memory_for(20'000);
  EXPECT_GT(many, few);
  EXPECT_LT(many, 11 * few);
}

}  // namespace
}  // namespace poolbook::test
