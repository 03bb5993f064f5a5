/// @file
/// retry_once().
#include "rig.hpp"

namespace poolbook::tuned_test {
namespace {

struct Disconnected {};

TEST(Retry, RunsOnceIfAllIsWell) {
  Rig rig(1);
  int runs = 0;
  EXPECT_EQ(retry_once<Disconnected>(idempotent, rig.pool, 0ms, [&](Thing&) { return ++runs; }), 1);
  EXPECT_EQ(rig.pool.stats().idle, 1U);
}

TEST(Retry, GetsPastAWholePoolOfDeadObjects) {
  Rig rig(3, {.validate_on_borrow = Validation::none});
  for (const ThingLease& lease : rig.hold(3)) lease->alive = false;
  const auto query = [](const Thing& thing) {
    return thing.alive ? thing.id : throw Disconnected();
  };
  EXPECT_THROW(query(*rig.pool.acquire(0ms)), Disconnected);
  EXPECT_EQ(retry_once<Disconnected>(idempotent, rig.pool, 0ms, query), 4);
}

TEST(Retry, GivesUpAfterTheSecondFailure) {
  Rig rig(1);
  const auto query = [](Thing&) { throw Disconnected(); };
  EXPECT_THROW(retry_once<Disconnected>(idempotent, rig.pool, 0ms, query), Disconnected);
  EXPECT_THAT(rig.backend.destroyed(), ElementsAre(1, 2));
}

TEST(Retry, LeavesOtherErrorsAlone) {
  Rig rig(1);
  int runs = 0;
  const auto query = [&](Thing&) {
    ++runs;
    throw std::domain_error("no such table");
  };
  EXPECT_THROW(retry_once<Disconnected>(idempotent, rig.pool, 0ms, query), std::domain_error);
  EXPECT_EQ(runs, 1);
  EXPECT_THAT(rig.backend.destroyed(), IsEmpty());
}

}  // namespace
}  // namespace poolbook::tuned_test
