#include "check/stage.hpp"

#include <fmt/core.h>

#include <utility>
#include <vector>

#include "check/footprints.hpp"
#include "check/guards.hpp"
#include "check/narration.hpp"
#include "check/recorder.hpp"
#include "check/visit.hpp"
#include "sim/races.hpp"

namespace poolbook::check {
namespace {

// A call of a reference pool makes about ten operations on simulated types.
constexpr std::uint64_t kPatience = 20'000;

Stage* current_stage = nullptr;
bool muted = false;

void on_event(sim::Weight weight, std::string_view text) {
  if (muted) return;
  const auto kind = weight == sim::Weight::story ? journal::Kind::story : journal::Kind::detail;
  const journal::Frames frames =
      recorder::has_room_for(kind) ? recorder::stack() : journal::Frames{};
  recorder::event(kind, text, frames, current_stage->referee().ledger());
}

void on_failure(const sim::Failure& failure) {
  if (failure.trouble == sim::Trouble::unsupported) {
    recorder::refuse(fmt::format("it uses {}, which the checker cannot simulate", failure.what));
  }
  if (failure.trouble == sim::Trouble::spinning) recorder::outcome().runaway = true;
  recorder::fail(failure.trouble == sim::Trouble::misuse ? Invariant::safe : Invariant::prompt,
                 fmt::format("{} {}.", sim::name_of(sim::self()), failure.what));
}

std::string caller_name(int index) {
  const char letter = static_cast<char>('A' + index % 26);
  return index < 26 ? std::string(1, letter) : fmt::format("{}{}", letter, index / 26 + 1);
}

}  // namespace

Stage::Stage(const Plugin& plugin, const Setting& setting)
    : plugin_(plugin),
      setting_(setting),
      referee_(setting.cap, plugin.step > 1 || setting.strict_cap, setting.tuning) {}

Stage& Stage::current() { return *current_stage; }

void Stage::perform(const Plugin& plugin, const Setting& setting, sim::Chooser& chooser,
                    const std::function<void(Stage&)>& direct) {
  guards::begin_run();
  recorder::outcome().cap = setting.cap;
  Stage stage(plugin, setting);
  current_stage = &stage;
  sim::Settings settings{&chooser, setting.spurious, kPatience, nullptr, on_failure};
  if (recorder::job().mode != journal::Mode::search) settings.on_event = on_event;
  sim::run(settings, [&] {
    stage.subject(Which::ours);
    direct(stage);
    stage.run_out();
    if (!stage.referee_.closing()) stage.audit();
    stage.destroy(Which::ours);
    stage.destroy(Which::other);
    stage.referee_.pools_gone();
  });
  current_stage = nullptr;
}

Subject& Stage::subject(Which pool) {
  Subject*& subject = subjects_[static_cast<std::size_t>(pool)];
  if (subject == nullptr) {
    const Hooks hooks = backend_.hooks(pool);
    Visit visit(referee_, Call::Kind::other, pool);
    if (!visit.run([&] { subject = plugin_.create(hooks, setting_.cap, setting_.tuning); })) {
      recorder::fail(Invariant::safe, "The pool's constructor throws.", "main", visit.end());
    }
  }
  return *subject;
}

void Stage::destroy(Which pool) {
  Subject* subject = subjects_[static_cast<std::size_t>(pool)];
  if (subject == nullptr) return;
  Visit visit(referee_, Call::Kind::other, pool);
  visit.announce(journal::Kind::story, "destroys the pool");
  if (!visit.run([subject] { delete subject; })) {
    recorder::fail(Invariant::safe, "The pool's destructor throws.", "main", visit.end());
  }
}

sim::ThreadId Stage::start(Caller::Script script, sim::Duration delay) {
  auto body = [this, script = std::move(script)] {
    take_turn();
    Caller(*this).perform(script);
    end_turn();
    ++finished_;
    sim::changed(outlasters_);
  };
  return sim::spawn(caller_name(started_++), std::move(body), delay);
}

void Stage::take_turn() {
  if (setting_.in_turns) sim::races::acquire(this);
}

void Stage::end_turn() {
  if (setting_.in_turns) sim::races::release(this);
}

void Stage::rest(const sim::Wait& wait) {
  end_turn();
  sim::await(wait);
  sim::set_since(sim::Since::nothing);
  take_turn();
}

void Stage::outlast_others() {
  ++outlasting_;
  sim::changed(outlasters_);
  sim::await({.action = "give back at last", .list = &outlasters_, .ready = [this] {
                return finished_ + outlasting_ >= started_;
              }});
}

void Stage::settle() {
  sim::settle();
  referee_.at_rest();
  if (step() >= 4 && referee_.only_sleepers()) check_stats();
}

void Stage::check_stats() {
  const bool was_choosing = sim::set_choosing(false);
  muted = true;
  Counts counts{};
  Visit visit(referee_, Call::Kind::other, Which::ours);
  if (!visit.run([&] { counts = subject(Which::ours).stats(); })) {
    recorder::fail(Invariant::safe, "stats() throws.", "main", visit.end());
  }
  referee_.check_stats(counts, visit.start());
  muted = false;
  sim::set_choosing(was_choosing);
}

void Stage::pass_time() {
  const std::optional<sim::Duration> time = sim::pass_time();
  referee_.time_passed(time);
  if (!time) sim::stop(sim::Trouble::deadlock, "waits for ever");
  sim::made_progress();
  footprints::made_progress();
  guards::check_run_length();
}

void Stage::run_out() {
  for (settle(); finished_ < started_; settle()) pass_time();
  sim::join_others();
}

// Once everyone is done, the full cap can be borrowed at once. After a fault, one more caller
// shows that the pool has gained no slot either.
void Stage::audit() {
  sim::set_choosing(false);
  backend_.recover();
  referee_.begin_audit();
  start([this](Caller& auditor) {
    tell("comes last, to borrow the full cap");
    std::vector<Loan*> loans;
    for (const Which pool : {Which::ours, Which::other}) {
      if (subjects_[static_cast<std::size_t>(pool)] == nullptr) continue;
      for (std::size_t i = 0; i < setting_.cap; ++i) {
        loans.push_back(&auditor.borrow(kPatient, pool));
      }
    }
    if (step() > 1 && referee_.broken()) {
      start([](Caller& extra) { extra.use(); });
      auditor.pause(std::chrono::milliseconds(1));
    }
    for (Loan* loan : loans) auditor.give_back(*loan);
  });
  run_out();
}

}  // namespace poolbook::check
