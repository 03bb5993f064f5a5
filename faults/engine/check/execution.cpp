#include "check/execution.hpp"

#include <utility>
#include <vector>

#include "check/guards.hpp"
#include "sim/races.hpp"

namespace poolbook::check {
namespace {

// A call of a reference pool makes about ten operations on simulated types.
constexpr std::uint64_t kPatience = 20'000;
constexpr int kMostClockMoves = 200'000;

Execution* current_execution = nullptr;

}  // namespace

Execution::Execution(Recorder& recorder, const Plugin& plugin, const Setting& setting)
    : recorder_(recorder),
      plugin_(plugin),
      setting_(setting),
      referee_(setting, plugin.capabilities) {
  current_execution = this;
  guards::begin_run();
  recorder_.outcome().cap = setting.cap;
}

Execution::~Execution() { current_execution = nullptr; }

Execution& Execution::current() { return *current_execution; }

void Execution::perform(sim::Chooser& chooser, const std::function<void(Execution&)>& direct) {
  const auto on_failure = [this](const sim::Failure& failure) {
    if (failure.trouble == sim::Trouble::unsupported) {
      recorder_.refuse("it uses " + failure.what + ", which the checker cannot simulate");
    }
    if (failure.trouble == sim::Trouble::misuse) fail(Rule::misuse, failure.what);
    fail(failure.trouble == sim::Trouble::spinning ? Rule::spins : Rule::waits_for_ever);
  };
  sim::run(
      {&chooser, setting_.spurious, kPatience, std::bind_front(&Execution::emit, this), on_failure},
      [&] {
        pool(Which::ours);
        direct(*this);
        run_out();
        if (!ledger().closing) audit();
        for (const Which which : {Which::ours, Which::other}) {
          Adapter* adapter = pools_[static_cast<std::size_t>(which)];
          if (adapter != nullptr)
            call({.kind = Kind::destroys_pool, .pool = which}, [=] { delete adapter; });
        }
        emit({Kind::pools_gone});
      });
}

Adapter& Execution::pool(Which which) {
  Adapter*& adapter = pools_[static_cast<std::size_t>(which)];
  if (adapter == nullptr) {
    const Hooks hooks = backend_.hooks(which);
    call({.kind = Kind::constructs, .pool = which},
         [&] { adapter = plugin_.create(hooks, setting_.cap, setting_.tuning); });
  }
  return *adapter;
}

void Execution::emit(Event event, std::string_view action) {
  if (event.kind != Kind::timer_fires) event.thread = sim::self();
  event.time = sim::now();
  const std::optional<Violation> violation = referee_.hear(event);
  if (!violation || event.kind == Kind::throws) recorder_.record(event, action, ledger());
  if (violation) recorder_.fail(*violation, event);
}

bool Execution::call(const Event& start, const std::function<void()>& code) {
  emit(start);
  sim::made_progress();
  recorder_.begin_call();
  bool returned = true;
  try {
    const sim::races::Watch watch(true);
    code();
  } catch (...) {
    returned = false;
  }
  recorder_.end_call();
  sim::made_progress();
  if (!returned) emit({.kind = Kind::throws, .numbers = {static_cast<int>(start.kind)}});
  if (returned && start.kind != Kind::acquires) emit({Kind::returns});
  return returned;
}

void Execution::fail(Rule rule, std::string_view detail) { recorder_.fail(rule, detail); }

ThreadId Execution::start(Caller::Script script, Duration delay) {
  auto body = [this, &caller = callers_.emplace_back(*this), script = std::move(script)] {
    take_turn();
    caller.perform(script);
    end_turn();
    ++finished_;
    sim::changed(outlasters_);
  };
  return sim::spawn(std::move(body), delay);
}

void Execution::take_turn() {
  if (setting_.in_turns) sim::races::acquire(this);
}

void Execution::end_turn() {
  if (setting_.in_turns) sim::races::release(this);
}

void Execution::rest(const sim::Wait& wait) {
  end_turn();
  sim::await(wait);
  sim::set_since(sim::Since::nothing);
  take_turn();
}

void Execution::outlast_others() {
  ++outlasting_;
  sim::changed(outlasters_);
  sim::await({.action = "give back at last", .list = &outlasters_, .ready = [this] {
                return finished_ + outlasting_ >= callers_.size();
              }});
}

void Execution::settle() {
  sim::settle();
  emit({Kind::at_rest});
  if (can(kStats) && ledger().only_sleepers()) check_stats();
}

void Execution::check_stats() {
  const bool was_choosing = sim::set_choosing(false);
  recorder_.mute(true);
  Counts counts{};
  call({Kind::looks}, [&] { counts = pool(Which::ours).stats(); });
  emit({.kind = Kind::counts, .numbers = counts});
  recorder_.mute(false);
  sim::set_choosing(was_choosing);
}

void Execution::pass_time() {
  const std::optional<Duration> time = sim::pass_time();
  emit({.kind = time ? Kind::time_passes : Kind::nobody_wakes,
        .numbers = {time.value_or(Duration(0)).count()}});
  if (!time) fail(Rule::waits_for_ever);
  sim::made_progress();
  recorder_.made_progress();
  if (++clock_moves_ > kMostClockMoves) fail(Rule::retries_without_end);
}

void Execution::run_out() {
  for (settle(); finished_ < callers_.size(); settle()) pass_time();
  sim::join_others();
}

// Once everyone is done, the full cap can be borrowed at once. After a fault, one more caller
// shows that the pool has gained no slot either.
void Execution::audit() {
  sim::set_choosing(false);
  backend_.recover();
  start([this](Caller& auditor) {
    emit({Kind::audits});
    std::vector<Loan*> loans;
    for (const Which which : {Which::ours, Which::other}) {
      if (pools_[static_cast<std::size_t>(which)] == nullptr) continue;
      for (std::size_t i = 0; i < cap(); ++i) loans.push_back(&auditor.borrow(kPatient, which));
    }
    if (can(kCap) && ledger().broken) {
      start([](Caller& extra) { extra.use(); });
      auditor.pause(std::chrono::milliseconds(1));
    }
    for (Loan* loan : loans) auditor.give_back(*loan);
  });
  run_out();
}

}  // namespace poolbook::check
