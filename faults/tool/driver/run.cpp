#include "driver/run.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <memory>
#include <mutex>

#include "base/machine.hpp"
#include "base/parallel.hpp"
#include "driver/job.hpp"
#include "driver/plan.hpp"
#include "protocol/fault.hpp"
#include "report/rows.hpp"
#include "report/text.hpp"
#include "report/words.hpp"

namespace poolbook {
namespace {

using journal::Mode;
using journal::State;

// Each step of shrinking costs a process, and one that loops or hangs costs as much as many.
constexpr int kShrinkBudget = 40;
constexpr int kCostOfHang = 20;

// The watchdog is the one judge that uses a real clock, so a hiccup of the machine can fool it. Its
// word counts only if the same run stalls twice.
struct Unconfirmed : NoVerdict {
  using NoVerdict::NoVerdict;
};

auto until_confirmed(const auto& attempt) {
  for (int retry = 0; retry < 2; ++retry) {
    try {
      return attempt();
    } catch (const Unconfirmed&) {
    }
  }
  return attempt();
}

journal::Job job_for(Mode mode, const Token& token) {
  journal::Job job{};
  job.mode = mode;
  job.name.set(token.name);
  job.story = job.seed = token.run;
  for (const std::uint32_t choice : token.choices) job.path.push(choice);
  return job;
}

std::unique_ptr<FinishedJob> judge(const CompiledPool& pool, const journal::Job& job,
                                   const std::stop_token& stop) {
  auto finished = std::make_unique<FinishedJob>(pool, job, stop);
  require_verdict(pool, *finished);
  return finished;
}

bool broke(const FinishedJob& job) { return job.outcome().state == State::breaks; }

Break break_in(const CompiledPool& pool, const FinishedJob& job, const Token& token, Detail detail,
               const std::stop_token& stop = {}) {
  Break failure = break_of(pool, job, detail, stop);
  if (const FaultInfo* fault = find_fault(token.name))
    failure.story = fault->stories.at(token.run).text;
  failure.replay = token.text();
  return failure;
}

// The fault called `name`, or null for a property. Throws NoVerdict unless it can be run on `file`.
const FaultInfo* check_called(const std::string& name, const PoolFile& file) {
  if (file.step == kOwnShape) return &fault_called(name, kOwnShape);
  if (name == kStepTable.front().model && covers(file.capabilities(), kCap)) {
    throw NoVerdict(name + " expects a pool with no cap, so it is for step 1 only");
  }
  const FaultInfo* const fault = find_fault(name);
  if (fault != nullptr && fault->from == kAdvice) return fault;
  return is_property(name) ? nullptr : &fault_called(name, file.step);
}

// A search records no events, for speed. The trace comes from repeating its last run in a fresh
// process, which also proves that the break owes nothing to the runs before it.
Break traced(const CompiledPool& pool, const FinishedJob& found, const Token& token,
             const Request& request) {
  std::unique_ptr<FinishedJob> again;
  if (request.detail != Detail::none || found.killed()) {
    again = judge(pool, job_for(Mode::replay, token), request.stop);
    if (found.killed() ? !broke(*again) : again->killed() && !found.outcome().violation.runaway()) {
      throw Unconfirmed(
          fmt::format("{} stalls under {}, but not every time, so there is no verdict.",
                      pool.file.path.string(), token.name));
    }
  }
  if (again && !broke(*again)) {
    throw NoVerdict(
        fmt::format("{} breaks under {}, but not when that run is repeated, so there is no "
                    "verdict. Does it read a local variable that it never set?",
                    pool.file.path.string(), token.name));
  }
  return break_in(pool, again ? *again : found, token, request.detail, request.stop);
}

Check check_of(const FaultInfo& fault, const Plan& plan, const journal::Outcome& outcome) {
  return {std::string(fault.name),
          plan.is_required(fault),
          outcome.state == State::breaks ? Verdict::breaks : Verdict::holds,
          outcome.schedules,
          outcome.bound,
          outcome.cut_short,
          {},
          outcome.complete || outcome.state == State::breaks ? Search::complete
          : outcome.cut_short                                ? Search::cut_short
                                                             : Search::bounded};
}

Property property_of(const Token& token, const journal::Outcome& outcome) {
  if (outcome.state != State::breaks)
    return {token.name, Verdict::holds, outcome.schedules, token.run, "", {}};
  return {token.name,
          Verdict::breaks,
          token.choices.front() + 1U,
          token.run,
          std::string(outcome.counterexample.str()),
          {}};
}

Check search(const CompiledPool& pool, const FaultInfo& fault, const Request& request) {
  const Plan plan(pool, request.require);
  if (!plan.can_happen(fault))
    return {
        std::string(fault.name), plan.is_required(fault), Verdict::cannot_happen, 0, 0, false, {}};
  Token token{std::string(fault.name), 0, {}};
  journal::Job job = job_for(Mode::search, token);
  job.bound = request.bound;
  job.reduced = request.reduced;
  const auto found = judge(pool, job, request.stop);
  Check check = check_of(fault, plan, found->outcome());
  if (!broke(*found)) return check;
  token.run = found->outcome().story;
  token.choices.assign(found->outcome().path.view().begin(), found->outcome().path.view().end());
  while (!token.choices.empty() && token.choices.back() == 0) token.choices.pop_back();
  check.failure = traced(pool, *found, token, request);
  return check;
}

Property generate(const CompiledPool& pool, const std::string& name, const Request& request) {
  Token token{name, request.seed, {}};
  auto smallest = judge(pool, job_for(Mode::search, token), request.stop);
  if (!broke(*smallest)) return property_of(token, smallest->outcome());
  for (int budget = kShrinkBudget;;) {
    const journal::Outcome& outcome = smallest->outcome();
    token.choices.push_back(static_cast<std::uint32_t>(outcome.story));
    budget -= smallest->killed() || outcome.violation.runaway() ? kCostOfHang : 1;
    if (budget <= 0 || outcome.schedules == 0) break;
    auto smaller = judge(pool, job_for(Mode::search, token), request.stop);
    if (!broke(*smaller)) break;
    smallest = std::move(smaller);
  }
  Property property = property_of(token, smallest->outcome());
  property.failure = traced(pool, *smallest, token, request);
  return property;
}

// The pool passes everything else, so such a break owes to what its story adds.
std::vector<Advice> advice_on(const CompiledPool& pool, Request request) {
  const std::vector<const FaultInfo*> faults = advice_for(pool.file.capabilities());
  std::vector<Check> checks(faults.size());
  request.bound = 0;
  request.detail = std::max(request.detail, Detail::story);
  in_parallel(faults.size(), [&](std::size_t index) {
    try {
      checks[index] = search(pool, *faults[index], request);
    } catch (const NoVerdict& error) {
      // What only advice meets must not cost the pool its verdict.
      if (is_machine_fault(error)) throw;
    }
  });
  std::vector<Advice> advice;
  for (std::size_t index = 0; index < faults.size(); ++index) {
    const Break& shown = checks[index].failure;
    if (checks[index].verdict != Verdict::breaks) continue;
    advice.push_back(
        {checks[index].fault,
         fmt::format("{}: {} {}", faults[index]->story, shown.sentence, faults[index]->fix),
         shown.trace.back().where, shown});
  }
  return advice;
}

}  // namespace

const FaultInfo& fault_called(const std::string& name, int step) {
  if (const FaultInfo* fault = find_fault(name);
      fault != nullptr && fault->from == kByName && (step == kOwnShape || step >= kQueue))
    return *fault;
  std::vector<std::string_view> names;
  for (const FaultInfo* fault : faults_for(step == kOwnShape ? kTuned : step)) {
    if (fault->name == name) return *fault;
    names.push_back(fault->name);
  }
  throw NoVerdict(
      fmt::format("no fault is called '{}'. There are: {}", name, fmt::join(names, ", ")));
}

Report run_compiled(const CompiledPool& pool, const Request& request) {
  const PoolFile& file = pool.file;
  std::vector<const FaultInfo*> faults;
  std::vector<std::string> properties;
  if (request.only.empty() && file.step != kOwnShape) {
    for (const std::string_view name : properties_for(file.step)) properties.emplace_back(name);
  }
  for (const std::string& name : request.only) {
    const FaultInfo* fault = check_called(name, file);
    fault == nullptr ? properties.push_back(name) : faults.push_back(fault);
  }

  const Plan plan(pool, request.require);
  if (request.only.empty()) faults = plan.faults();
  Report report{file.step, std::vector<Check>(faults.size()),
                std::vector<Property>(properties.size())};
  std::mutex telling;
  in_parallel(faults.size() + properties.size(), [&](std::size_t index) {
    if (index >= faults.size()) {
      index -= faults.size();
      report.properties[index] =
          until_confirmed([&] { return generate(pool, properties[index], request); });
      return;
    }
    report.checks[index] = until_confirmed([&] { return search(pool, *faults[index], request); });
    const std::lock_guard lock(telling);
    if (request.on_check) request.on_check(report.checks[index]);
  });
  report.warnings = pool.warnings;
  report.recognised = pool.recognised;
  if (request.only.empty() && report.passed() && !pool.recognised)
    report.advice = advice_on(pool, request);
  return report;
}

Report run(const PoolFile& file, const Request& request) {
  for (const std::string& name : request.only) check_called(name, file);  // before a long compile
  return with_second_try([&] { return run_compiled(compile(file, request.stop), request); });
}

static Report replay_once(const PoolFile& file, const Token& token, Detail detail, bool debugger) {
  const FaultInfo* fault = check_called(token.name, file);
  const CompiledPool pool = compile(file);
  journal::Job job = job_for(Mode::replay, token);
  if (const auto plain = debugger ? judge(pool, job, {}) : nullptr; plain && broke(*plain)) {
    fmt::print(stderr,
               "[poolbook] gdb will stop where this happens: {}\n[poolbook] To step through it, "
               "set a breakpoint in the pool and type `run`.\n",
               report::printable(break_of(pool, *plain, Detail::none).sentence));
  }
  job.debugger = debugger;
  const auto finished = judge(pool, job, {});
  Report report{.step = file.step, .checks = {}, .properties = {}, .recognised = pool.recognised};
  Break& failure =
      fault != nullptr
          ? report.checks.emplace_back(check_of(*fault, Plan(pool), finished->outcome())).failure
          : report.properties.emplace_back(property_of(token, finished->outcome())).failure;
  if (broke(*finished)) failure = break_in(pool, *finished, token, detail);
  return report;
}

Report replay(const PoolFile& file, const Token& token, Detail detail, bool debugger) {
  return with_second_try([&] { return replay_once(file, token, detail, debugger); });
}

Position play(const CompiledPool& pool, const Token& token, Detail detail) {
  fault_called(token.name, pool.file.step);
  const auto finished = judge(pool, job_for(Mode::play, token), {});
  Position position;
  if (broke(*finished)) position.failure = break_in(pool, *finished, token, detail);
  position.trace = position.failure
                       ? position.failure->trace
                       : report::rows_of(record_of(pool, *finished), detail == Detail::full);
  for (const auto& option : finished->outcome().options.view()) {
    position.options.push_back(report::option_text(option.move, option.thread, option.label.str()));
    position.moves.push_back({option.move, option.thread});
  }
  position.state = finished->outcome().position;
  return position;
}

std::vector<Variable> members_at_start(const CompiledPool& pool, const Token& token) {
  const protocol::Record record = record_of(pool, *judge(pool, job_for(Mode::replay, token), {}));
  std::vector<Variable> members;
  for (const protocol::Moment& moment : record.moments) {
    if (moment.kind != protocol::Kind::changes || moment.thread != protocol::kNobody) continue;
    Variable& member = members.emplace_back(Variable{moment.text, moment.value, {}});
    for (const ObjectState& object : moment.objects) member.objects.push_back(object.number);
  }
  return members;
}

}  // namespace poolbook
