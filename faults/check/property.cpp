#include "check/property.hpp"

#include <fmt/core.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cstdlib>

#include "check/recorder.hpp"
#include "properties/step4.hpp"
#include "properties/workload.hpp"
#include "results/property.hpp"
#include "sim/random.hpp"

namespace poolbook::check {
namespace {

constexpr int kCases = 200;
constexpr int kLargest = 30;

const Plugin* tested = nullptr;
std::uint32_t next_case = 0;

}  // namespace

void try_case(const std::string& text, const Setting& setting, std::uint64_t seed,
              const std::function<void(Stage&)>& direct) {
  recorder::heartbeat();
  const std::uint32_t index = next_case++;
  const auto failing = recorder::job().path.view();
  const bool replay = recorder::job().mode != journal::Mode::search;
  if (!failing.empty() && index < failing.back() + (replay ? 0 : 1)) {
    RC_ASSERT(std::find(failing.begin(), failing.end(), index) == failing.end());
    return;
  }
  journal::Outcome& outcome = recorder::outcome();
  outcome.run = index;
  outcome.schedules = index + 1;
  outcome.counterexample.set(text);
  sim::RandomChooser chooser(seed);
  Stage::perform(*tested, setting, chooser, [&direct](Stage& stage) {
    try {
      direct(stage);
    } catch (const rc::detail::CaseResult& result) {
      recorder::fail(Invariant::conserved,
                     "The pool and the model disagree: " + result.description);
    }
  });
  if (replay) recorder::finish(journal::State::holds);
}

void check_property(const Plugin& plugin, std::string_view name) {
  using namespace properties;
  tested = &plugin;
  const auto parameters =
      fmt::format("seed={} max_success={} max_size={}", recorder::job().seed, kCases, kLargest);
  setenv("RC_PARAMS", parameters.c_str(), 1);
  constexpr std::array kModels{step1_model, step2_model, step3_model, step4_model};
  const auto model = std::find(kModelProperties.begin(), kModelProperties.end(), name);
  if (model != kModelProperties.end()) {
    rc::check(kModels[static_cast<std::size_t>(model - kModelProperties.begin())]);
  } else {
    rc::check([&plugin] { workload(plugin.step); });
  }
  recorder::finish(journal::State::holds);
}

}  // namespace poolbook::check
