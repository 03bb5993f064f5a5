/// @file
/// Options that are out of range, or contradict each other, are refused by name.
#include <limits>
#include <string>

#include "rig.hpp"

namespace poolbook::tuned_test {
namespace {

/// Expects a pool with a cap of 4 to be refused, with both names in the message.
void expect_refusal(const Options& options, const std::string& one, const std::string& other = "",
                    const Lifecycle<Thing>& hooks = {[] { return std::make_unique<Thing>(); }}) {
  EXPECT_THAT([&] { return ThingPool(hooks, 4, options).stats(); },
              ThrowsMessage<std::invalid_argument>(AllOf(HasSubstr(one), HasSubstr(other))));
}

TEST(Options, OutOfRange) {
  expect_refusal({.min_idle = 1, .warmup_ramp = -1s}, "warmup_ramp");
  expect_refusal({.min_idle = 1, .warmup_jitter = -1s}, "warmup_jitter");
  expect_refusal({.max_lifetime = Duration::max()}, "max_lifetime", "100 years");
  expect_refusal({.idle_timeout = -1s}, "idle_timeout");
  expect_refusal({.validate_after_idle = -1s}, "validate_after_idle", "zero");
  expect_refusal({.sweep_interval = -1s}, "sweep_interval", "zero");
  expect_refusal({.leak_threshold = -1s}, "leak_threshold");
  expect_refusal({.upkeep_interval = 0s}, "upkeep_interval");
  for (const double jitter : {-0.1, 1.0, std::numeric_limits<double>::quiet_NaN()}) {
    expect_refusal({.lifetime_jitter = jitter}, "lifetime_jitter");
  }
  EXPECT_THAT([] { return Rig(0).borrow_once(); },
              ThrowsMessage<std::invalid_argument>(HasSubstr("max_size")));
}

TEST(Options, AgainstTheCap) {
  expect_refusal({.min_idle = 5}, "min_idle", "max_size");
  expect_refusal({.max_making = 5}, "max_making", "max_size");
  expect_refusal({.reserve = 4}, "reserve", "max_size");
  expect_refusal({.min_idle = 4, .idle_timeout = 1s}, "idle_timeout", "min_idle");
  EXPECT_EQ(Rig(4, {.reserve = 3, .min_idle = 4, .max_making = 4}).borrow_once(), 1);
}

TEST(Options, AgainstEachOther) {
  expect_refusal({.warmup_ramp = 1s}, "warmup_ramp", "min_idle");
  expect_refusal({.warmup_jitter = 1s}, "warmup_jitter", "min_idle");
  expect_refusal({.on_leak = [](const Leak&) {}}, "on_leak", "leak_threshold");
  expect_refusal({.max_lifetime = 1s, .idle_timeout = 1s}, "idle_timeout", "max_lifetime");
  expect_refusal({.max_lifetime = 1s, .validate_after_idle = 1s}, "validate_after_idle",
                 "max_lifetime");
  expect_refusal({.validate_on_borrow = Validation::none, .validate_after_idle = 1s},
                 "validate_after_idle", "validate_on_borrow");
}

TEST(Options, AgainstTheHooks) {
  expect_refusal({}, "make", "hook", {});
  expect_refusal({.validate_on_borrow = Validation::passive}, "validate_on_borrow", "looks_alive");
  expect_refusal({.validate_after_idle = 1s}, "validate_after_idle", "validate hook");
  expect_refusal({.validate_on_return = true}, "validate_on_return", "validate hook");
  expect_refusal({.sweep_interval = 1s}, "sweep_interval", "validate hook");
}

}  // namespace
}  // namespace poolbook::tuned_test
