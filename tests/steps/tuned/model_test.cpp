/// @file
/// Random moves on a pool with random options, checked against the model.
#include "model.hpp"

#include <rapidcheck.h>

#include <cstddef>
#include <sstream>

namespace poolbook::tuned_test {
namespace {

/// Draws from 0 to `most`. RapidCheck shrinks it towards 0, and prints it by name on a failure.
std::size_t draw(const char* name, std::size_t most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, most + 1)).as(name);
}

/// Off half of the time, and otherwise `least` plus up to three seconds.
Duration draw_policy(const char* name, Duration least = 1s) {
  const std::size_t drawn = draw(name, 7);
  return drawn < 4 ? 0s : least + std::chrono::seconds(drawn - 4);
}

/// Any options that do not contradict each other.
Options draw_options(std::size_t cap) {
  Options options;
  options.idle_order = static_cast<IdleOrder>(draw("idle_order", 1));
  options.waiter_policy = static_cast<WaiterPolicy>(draw("waiter_policy", 1));
  options.reserve = draw("reserve", cap - 1);
  options.max_making = draw("max_making", cap);
  options.min_idle = draw("min_idle", cap);
  if (options.min_idle > 0) {
    options.warmup_ramp = draw_policy("warmup_ramp");
    options.warmup_jitter = draw_policy("warmup_jitter");
  }
  if (options.min_idle < cap) options.idle_timeout = draw_policy("idle_timeout");
  options.max_lifetime = draw_policy("max_lifetime", 5s);
  options.lifetime_jitter = 0.25 * static_cast<double>(draw("lifetime_jitter", 2));
  options.validate_on_borrow = static_cast<Validation>(draw("validate_on_borrow", 2));
  if (options.validate_on_borrow == Validation::active) {
    options.validate_after_idle = draw_policy("validate_after_idle");
  }
  options.validate_on_return = draw("validate_on_return", 1) == 1;
  options.sweep_interval = draw_policy("sweep_interval");
  options.leak_threshold = draw_policy("leak_threshold");
  if (options.leak_threshold > 0s) options.on_leak = [](const Leak&) {};
  options.seed = draw("seed", 1000);
  return options;
}

/// Makes one move. The ranges are weights.
void play(Model& model) {
  const std::size_t move = draw("move", 99);
  if (move < 30) return model.borrow(static_cast<Priority>(draw("borrow with priority", 1)));
  if (move < 52) return model.give_back(draw("give back", 5));
  if (move < 68) return model.advance(std::chrono::seconds(draw("advance", 3)));
  if (move < 84) return model.maintain();
  if (move < 92) {
    const std::size_t pick = draw("kill", 5);
    const bool visibly = draw("visibly", 1) == 1;
    return model.kill(pick, visibly, draw("while idle", 1) == 1);
  }
  if (move < 95) return model.discard(draw("discard", 5));
  if (move < 99) return model.toggle(static_cast<Hook>(draw("toggle hook", 4)));
  model.close();
}

void pool_agrees_with_model() {
  const std::size_t cap = 1 + draw("cap less 1", 5);
  const bool plain = draw("plain", 3) == 0;
  const Options options = plain ? Options{.reserve = draw("reserve", cap - 1)} : draw_options(cap);
  Model model(cap, options, !plain);
  // stats() empties the lanes, so a look after every move would leave them untried.
  const std::size_t look_every = 1 + draw("look every, less 1", 20);
  for (std::size_t moves = draw("moves", 80); moves > 0; --moves) {
    play(model);
    if (moves % look_every == 0) model.check_stats();
  }
  model.finish();
}

TEST(RandomOptions, ThePoolAgreesWithTheModel) {
  // rc::check() takes its seed only from the environment.
  const rc::detail::TestResult result =
      rc::detail::checkTestable(pool_agrees_with_model, rc::detail::TestMetadata(),
                                rc::detail::TestParams{.seed = 1, .maxSuccess = 1000});
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << report.str();
}

}  // namespace
}  // namespace poolbook::tuned_test
