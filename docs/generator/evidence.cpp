#include "generator/evidence.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "base/parallel.hpp"
#include "driver/matrix.hpp"
#include "driver/pitfall.hpp"
#include "driver/run.hpp"

namespace poolbook::book {
namespace {

void add_references(Evidence& evidence) {
  for (const Step& step : kStepTable) {
    Request request;
    for (const FaultInfo* fault : faults_for(step.number)) {
      if (step.in_course() == step_numbered(fault->from).in_course())
        request.only.emplace_back(fault->name);
    }
    const PoolFile pool = reference(step.number);
    for (Check& check : run(pool, request).checks)
      evidence.push_back({pool, nullptr, std::move(check)});
  }
}

void add_pitfalls(Evidence& evidence) {
  const std::size_t first = evidence.size();
  evidence.resize(first + pitfalls().size());
  in_parallel(pitfalls().size(), [&](std::size_t index) {
    const Pitfall& pitfall = pitfalls()[index];
    const PoolFile pool = pool_with(pitfall);
    Trial& trial = evidence[first + index];
    trial = {pool, &pitfall, run(pool, {.only = {pitfall.fault}}).checks.at(0)};
    if (!trial.breaks()) throw std::runtime_error("pitfall " + pitfall.name + " does not break");
  });
}

void mark_showcases(Evidence& evidence) {
  for (const FaultInfo* fault : faults_for(kTuned)) {
    const Showcase shown = showcase(std::string(fault->name), {.detail = Detail::none});
    for (Trial& trial : evidence) {
      if (trial.check.fault == fault->name) trial.showcase = trial.pool.path == shown.pool.path;
    }
  }
}

}  // namespace

Evidence gather_evidence() {
  Evidence evidence;
  add_references(evidence);
  add_pitfalls(evidence);
  mark_showcases(evidence);
  return evidence;
}

std::vector<const Trial*> references_against(const Evidence& evidence, std::string_view fault) {
  std::vector<const Trial*> trials;
  for (const Trial& trial : evidence) {
    if (trial.pitfall == nullptr && trial.check.fault == fault) trials.push_back(&trial);
  }
  return trials;
}

const Trial& showcase_of(const Evidence& evidence, std::string_view fault) {
  for (const Trial& trial : evidence) {
    if (trial.showcase && trial.check.fault == fault) return trial;
  }
  throw std::runtime_error(fmt::format("no fault is called '{}'", fault));
}

Survival survive(const Trial& holding, const Break& model) {
  const Token wanted = Token::parse(model.replay);
  const std::vector<StoryInfo> runs =
      find_fault(wanted.name)->stories_for(holding.pool.capabilities());
  const auto same = std::ranges::find(runs, wanted.run, &StoryInfo::index);
  const StoryInfo& story = same != runs.end() ? *same : runs.front();

  const CompiledPool pool = compile(holding.pool);
  Token token{wanted.name, story.index, {}};
  for (;;) {
    Position position = play(pool, token);
    if (position.failure) throw std::runtime_error(token.text() + " breaks a pool that holds");
    if (position.options.empty()) return {story.text, token, std::move(position.trace)};
    // The first option is always the undisturbed one.
    const std::size_t turn = token.choices.size();
    const bool follows = same != runs.end() && turn < wanted.choices.size() &&
                         wanted.choices[turn] < position.options.size();
    token.choices.push_back(follows ? wanted.choices[turn] : 0);
  }
}

}  // namespace poolbook::book
