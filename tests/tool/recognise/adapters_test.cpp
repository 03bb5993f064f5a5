// Pools that need a few lines by hand. Most of those are the manual's own.
#include <gmock/gmock.h>

#include "driver/run.hpp"
#include "support/program.hpp"

namespace poolbook::test {
namespace {

class Adapters : public testing::Test {
 protected:
  // Saves the manual's listing that opens with the comment `name`.
  std::filesystem::path from_manual(const std::string& name) const {
    const std::string page = read_file(root() / "docs/pages/any-pool.md");
    const std::size_t start = page.find("// " + name);
    const std::string listing = page.substr(start, page.find("```", start) - start);
    EXPECT_LE(lines_of(listing).size(), 15U);
    return scratch_.write(name, listing);
  }

  const Scratch scratch_;
};

TEST_F(Adapters, PocosObjectPoolRestartsItsTimeout) {
  if (!std::filesystem::exists("/usr/include/Poco/ObjectPool.h")) GTEST_SKIP() << "no POCO";
  const Report result =
      run({from_manual("poco.hpp")}, {.only = {"overload", "stolen-wakeup"}, .bound = 1});
  EXPECT_EQ(result.recognised->class_name, "Poco::ObjectPool");
  EXPECT_EQ(result.checks[0].verdict, Verdict::holds);
  EXPECT_EQ(result.checks[1].failure.violation.rule, protocol::Rule::oversleeps);
}

TEST_F(Adapters, TheParkingLotPasses) {
  const Report result = run(
      {.path = root() / "docs/examples/parking_lot.hpp", .own = {.more = {from_manual("lot.hpp")}}},
      {.bound = 0});
  EXPECT_TRUE(result.passed());
  EXPECT_EQ(result.recognised->when_full, WhenFull::times_out);
}

TEST_F(Adapters, TheBufferPoolPasses) {
  const auto adapter = scratch_.write("adapter.hpp", R"(struct PoolbookAdapter {
  poolbook::Pool<poolbook::examples::Buffer> pool;
  explicit PoolbookAdapter(std::size_t cap) : pool(poolbook::examples::make_buffer_pool(16, cap)) {}
  auto acquire(std::chrono::milliseconds timeout) { return pool.acquire(timeout); }
  void close() { pool.close(); }
};)");
  const Report result = run(
      {.path = root() / "docs/examples/buffer_pool.hpp", .own = {.more = {adapter}}}, {.bound = 0});
  EXPECT_TRUE(result.passed());
  EXPECT_TRUE(covers(result.recognised->habits.capabilities, kCap | kLeases | kTimeout | kClose));
}

TEST_F(Adapters, StandInsLetDatabaseHandlesBeWatched) {
  if (!std::filesystem::exists("/usr/include/postgresql/libpq-fe.h")) GTEST_SKIP() << "no libpq";
  const Report result = run(
      {.path = root() / "tests/pools/own/pq_pool.hpp",
       .own = {.more = {from_manual("libpq.hpp")}, .include_folders = {"/usr/include/postgresql"}}},
      {.bound = 0});
  EXPECT_TRUE(result.passed());
  EXPECT_EQ(result.recognised->when_full, WhenFull::grows);
  EXPECT_TRUE(covers(result.recognised->habits.capabilities, kWatched));
}

}  // namespace
}  // namespace poolbook::test
