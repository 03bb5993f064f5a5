#include "check/execution.hpp"

#include <cxxabi.h>

#include <utility>
#include <vector>

namespace poolbook::check {
namespace {

constexpr int kMostClockMoves = 200'000;
constexpr std::size_t kMostPrinted = std::size_t{4} << 20;
// How often a thread that outlives its pool gets to wake up.
constexpr int kLastWakeups = 3;

Execution* current_execution = nullptr;

}  // namespace

std::string exception_in_flight() {
  const char* const mangled = abi::__cxa_current_exception_type()->name();
  char* const plain = abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr);
  const std::string name = plain != nullptr ? plain : mangled;
  std::free(plain);
  // A class nested in the pool goes by its own name.
  return name.substr(name.rfind(">::") == std::string::npos ? 0 : name.rfind(">::") + 3);
}

bool suits(const Session& session, Capabilities needs, const Setting& setting) {
  return covers(session.plugin.capabilities, needs) &&
         session.recorder.job().habits.allows_cap(setting.cap);
}

Execution::Execution(const Session& session, const Setting& setting)
    : session_(session),
      setting_(setting),
      referee_(setting, session.plugin.capabilities, habits()) {
  current_execution = this;
  recorder().outcome().cap = std::max<std::size_t>(setting.cap, habits().fixed_cap);
}

Execution::~Execution() { current_execution = nullptr; }

Execution& Execution::current() { return *current_execution; }

void Execution::perform(sim::Chooser& chooser, const std::function<void(Execution&)>& direct) {
  sim::Tracer* const tracer = recorder().tracing() ? &recorder() : nullptr;
  sim::run({&chooser, &session_.library, this, tracer, setting_.spurious}, [this, &direct] {
    sim::enter([this] { library().construct_statics(); });
    begun_ = true;
    pool(Which::ours);
    take_ballast();
    direct(*this);
    run_out();
    if (setting_.audit && !ledger().closing) audit();
    tear_down();
  });
}

// A pool that cannot be told the story's cap is brought down to it: main holds the rest throughout.
void Execution::take_ballast() {
  if (habits().fixed_cap <= cap()) return;
  const bool was_choosing = sim::set_choosing(false);
  while (cap() + ballast_.size() < habits().fixed_cap) ballast_.push_back(&keeper_.borrow());
  sim::set_choosing(was_choosing);
}

Adapter& Execution::pool(Which which) {
  Adapter*& adapter = pools_[static_cast<std::size_t>(which)];
  if (adapter != nullptr) return *adapter;
  Hooks& hooks = hooks_[static_cast<std::size_t>(which)] = backend_.hooks(which);
  if (setting_.bare_hooks) hooks = {hooks.make, {}, {}, {}};
  call({.kind = Kind::constructs, .pool = which}, [&] {
    adapter = session_.plugin.create(hooks, std::max<std::size_t>(cap(), habits().least_cap),
                                     setting_.tuning);
  });
  if (which == Which::ours) recorder().watch(adapter->address);
  return *adapter;
}

void Execution::emit(const Event& event, std::string_view text) {
  sim::learn(sim::mix(
      sim::mix(static_cast<std::uint64_t>(event.kind), static_cast<std::uint64_t>(event.object)),
      static_cast<std::uint64_t>(event.failure)));
  hear(event, text);
}

void Execution::hear(const Event& given, std::string_view text) {
  Event event = given;
  if (event.kind != Kind::timer_fires) event.thread = sim::self();
  event.time = sim::now();
  if (on_trial()) return observe(event, text);
  const std::optional<Violation>& violation = referee_.hear(event);
  if (recorder().tracing()) {
    recorder().record(event, text, ledger());
    if (starts_call(event)) thrown_.erase(event.thread);
    if (event.kind == Kind::raises) thrown_[event.thread] = text;
    if (event.kind == Kind::hook_ends && event.failure > Failure::quietly)
      thrown_[event.thread] =
          event.failure == Failure::by_exception ? "std::runtime_error" : "NotAnException";
  }
  if (violation && recorder().job().rouse) return rouse(violation->thread, event);
  if (violation) {
    recorder().outcome().breaks_at_entry =
        violation->thread == event.thread && event.kind != Kind::throws;
    sim::stop(violation, text);
  }
  printed_ += event.kind == Kind::prints ? text.size() : 0;
  if (printed_ > kMostPrinted) {
    recorder().stop(Violation{.rule = Rule::exhausts, .thread = event.thread},
                    "The pool floods its output: over 4 MiB in one short run.", journal::Stack{});
  }
}

std::string Execution::last_thrown() const {
  return thrown_.contains(sim::self()) ? thrown_.at(sim::self()) : "of unknown type";
}

// The first call comes from main, at the break. The others come as the run goes on past it.
void Execution::rouse(ThreadId sleeper, const Event& event) {
  if (event.kind == Kind::at_rest) {
    sim::set_choosing(false);
    sim::rouse(sleeper);
    sim::settle();
  } else if (event.thread == sleeper && (ends_call(event) || event.kind == Kind::hook_begins)) {
    recorder().outcome().roused = true;
  } else {
    return;
  }
  recorder().finish(journal::State::holds);
}

void Execution::observe(const Event& event, std::string_view text) {
  Trial& trial = recorder().outcome().trial;
  trial.waits |=
      event.thread > 0 && (event.kind == Kind::waits || event.kind == Kind::gets_no_signal);
  trial.has_threads |= event.kind == Kind::starts_thread;
  trial.synchronises |= event.kind == Kind::locks || event.kind == Kind::takes_signal ||
                        event.kind == Kind::updates_atomic || event.kind == Kind::writes_atomic;
  if (event.kind != Kind::throws) return;
  recorder().outcome().detail.set(text);
  if (!trial.built) recorder().finish(journal::State::holds);
}

void Execution::stopping(const std::optional<Violation>& violation, std::string_view text) {
  recorder().stop(violation, text);
}

std::uint64_t Execution::digest() const {
  std::uint64_t hash = backend_.digest();
  referee_.digest(
      [&hash](long long number) { hash = sim::mix(hash, static_cast<std::uint64_t>(number)); });
  return hash;
}

bool Execution::call(const Event& start, const std::function<void()>& code) {
  emit(start);
  alive();
  sim::made_progress();
  std::optional<std::string> thrown;
  try {
    sim::enter(code);
  } catch (...) {
    thrown = recorder().tracing() ? exception_in_flight() : "an exception";
  }
  sim::made_progress();
  if (thrown) emit({.kind = Kind::throws, .numbers = {static_cast<int>(start.kind)}}, *thrown);
  if (!thrown && !has_result(start.kind)) emit({Kind::returns});
  return !thrown;
}

Probe* Execution::object_of(Handle& handle) {
  Probe* object = nullptr;
  recorder().mute(true);
  try {
    sim::enter([&] { object = handle.get(); });
  } catch (...) {  // a lease that has no object to show holds null
  }
  recorder().mute(false);
  return object;
}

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
  if (setting_.in_turns) sim::races::acquire(turns_);
}

void Execution::end_turn() {
  if (setting_.in_turns) sim::races::release(turns_);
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
  recorder().mute(true, true);
  call({Kind::looks}, [this] { pool(Which::ours).stats(counts_); });
  emit({.kind = Kind::counts, .numbers = {counts_.idle, counts_.borrowed, counts_.waiting}});
  recorder().mute(false);
  sim::set_choosing(was_choosing);
}

void Execution::pass_time() {
  // A thread of the pool's own may be what ends a wait, so it must not oversleep a timeout.
  Duration leeway = kNever;
  for (const Call& call : ledger().calls) {
    if (call.timeout != kNever)
      leeway = std::min(leeway, std::max(call.timeout - call.waited, Duration(0)));
  }
  const std::optional<Duration> time = sim::pass_time(leeway);
  emit({.kind = time ? Kind::time_passes : Kind::nobody_wakes,
        .numbers = {time.value_or(Duration(0)).count()}});
  if (!time) sim::stop(Rule::waits_for_ever);
  sim::made_progress();
  alive();
  if (++clock_moves_ > kMostClockMoves) sim::stop(Rule::retries_without_end);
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
    emit({.kind = Kind::audits, .numbers = {can(kCap) ? 0 : 1}});
    std::vector<Loan*> loans;
    for (const Which which : {Which::ours, Which::other}) {
      if (pools_[static_cast<std::size_t>(which)] == nullptr) continue;
      for (std::size_t i = 0; i < cap(); ++i) loans.push_back(&auditor.borrow(kPatient, which));
    }
    // Where objects are made unseen, two rivals may have made one too many.
    if (can(kCap) && (ledger().broken || (!can(kWatched) && callers_.size() > 2))) {
      start([](Caller& extra) { extra.use(); });
      auditor.pause(std::chrono::milliseconds(1));
    }
    for (Loan* loan : loans) auditor.give_back(*loan);
  });
  run_out();
}

void Execution::tear_down() {
  for (Loan* loan : ballast_) keeper_.give_back(*loan);
  recorder().watch(nullptr);
  // Only if it has threads of its own can a pool's destructor go more than one way.
  sim::set_choosing(true);
  for (const Which which : {Which::ours, Which::other}) {
    Adapter* const adapter = pools_[static_cast<std::size_t>(which)];
    if (adapter != nullptr)
      call({.kind = Kind::destroys_pool, .pool = which}, [=] { delete adapter; });
  }
  for (int wakeup = 0; sim::has_own_threads() && wakeup < kLastWakeups; ++wakeup) {
    sim::settle();
    if (!sim::pass_time()) break;
  }
  call({Kind::ends_program}, sim::Library::destroy_statics);
  if (habits().own_shape) inventory_.sweep();
  emit({Kind::pools_gone});
}

}  // namespace poolbook::check
