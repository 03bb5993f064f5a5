#include "properties/cases.hpp"

#include <fmt/format.h>
#include <rapidcheck.h>

#include <algorithm>
#include <cstdlib>

#include "check/recorder.hpp"
#include "properties/step4.hpp"
#include "properties/workload.hpp"
#include "protocol/fault.hpp"
#include "sim/random.hpp"

namespace poolbook::properties {
namespace {

constexpr int kCases = 200;
constexpr int kLargest = 30;

const Session* tested = nullptr;
std::uint32_t next_case = 0;

}  // namespace

void try_case(const std::string& text, const Setting& setting, std::uint64_t seed,
              const std::function<void(Execution&)>& direct) {
  Recorder& recorder = tested->recorder;
  recorder.heartbeat();
  const std::uint32_t index = next_case++;
  const auto failing = recorder.job().path.view();
  const bool replay = recorder.job().mode != journal::Mode::search;
  if (!failing.empty() && index < failing.back() + (replay ? 0 : 1)) {
    RC_ASSERT(std::find(failing.begin(), failing.end(), index) == failing.end());
    return;
  }
  journal::Outcome& outcome = recorder.outcome();
  outcome.story = index;
  outcome.schedules = index + 1;
  outcome.counterexample.set(text);
  sim::RandomChooser chooser(seed);
  Execution(*tested, setting).perform(chooser, [&direct](Execution& execution) {
    try {
      direct(execution);
    } catch (const rc::detail::CaseResult& result) {
      sim::stop(Rule::model_disagrees, result.description);
    }
  });
  if (replay) recorder.finish(journal::State::holds);
}

void check_property(const Session& session) {
  tested = &session;
  Recorder& recorder = session.recorder;
  const auto parameters =
      fmt::format("seed={} max_success={} max_size={}", recorder.job().seed, kCases, kLargest);
  setenv("RC_PARAMS", parameters.c_str(), 1);
  constexpr std::array kModels{step1_model, step2_model, step3_model, step4_model};
  const auto* step = std::ranges::find(kStepTable, recorder.job().name.str(), &Step::model);
  if (step != kStepTable.end()) {
    rc::check(kModels.at(static_cast<std::size_t>(step - kStepTable.begin())));
  } else {
    rc::check([&] { workload(step_numbered(recorder.job().step)); });
  }
  recorder.finish(journal::State::holds);
}

}  // namespace poolbook::properties
