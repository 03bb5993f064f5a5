#include "check/recorder.hpp"

#include <execinfo.h>

#include <csignal>
#include <cstdlib>

#include "sim/engine.hpp"
#include "sim/races.hpp"

namespace poolbook::check {
namespace {

// Past this many events only the story is kept, so a spinning pool cannot crowd it out.
constexpr std::size_t kMostWithDetails = 1024;
// A call of a reference pool runs a few hundred blocks.
constexpr std::uint64_t kSuspect = 10'000;
constexpr std::uint64_t kEndless = 2'000'000;

Recorder* current_recorder = nullptr;

journal::Object snapshot(const Object& object) {
  using enum journal::Place;
  const journal::Place place =
      std::array{making, idle, held, leaked, destroying}[static_cast<std::size_t>(object.state)];
  const bool in_hook = object.in_hook != kNobody;
  return {object.number,
          in_hook && place == idle ? hook : place,
          in_hook         ? object.in_hook
          : place == idle ? kNobody
                          : object.holder,
          object.dirty,
          object.died != 0,
          object.pool == Which::other};
}

}  // namespace

Recorder::Recorder(journal::Journal& journal) : journal_(journal) {
  current_recorder = this;
  journal_.entries.count = 0;  // a debugger may start the same job again
  stack();                     // loads the unwinder now, rather than in a signal handler
}

Recorder& Recorder::current() { return *current_recorder; }

void Recorder::made_progress() {
  heartbeat();
  blocks_at_progress_ = blocks_;
  outcome().violation.thread = kNobody;
  outcome().frames.count = 0;
}

void Recorder::locate(std::uintptr_t begin, std::uintptr_t end) {
  code_begin_ = begin;
  code_end_ = end;
}

void Recorder::add_frame(journal::Frames& frames, const void* address) const {
  // A return address points past its call, which may be on the next line.
  const std::uintptr_t call = reinterpret_cast<std::uintptr_t>(address) - 1;
  if (call >= code_begin_ && call < code_end_)
    frames.push(static_cast<std::uint32_t>(call - code_begin_));
}

void Recorder::step(const void* block) {
  recent_blocks_[++blocks_ % recent_blocks_.size()] = block;
  if (start_ != nullptr) add_frame(*start_, block);
  const std::uint64_t fruitless = blocks_ - blocks_at_progress_;
  if (fruitless != kSuspect && fruitless != kEndless) return;
  // A loop with costly turns meets the watchdog first. Noting the place early gives both one line.
  const sim::races::Watch watch(false);
  if (fruitless == kEndless)
    conclude({.rule = Rule::loops, .thread = outcome().violation.thread}, outcome().frames);
  outcome().violation.thread = sim::self();
  outcome().frames = stack();
}

journal::Frames Recorder::stack() const {
  std::array<void*, 64> addresses{};
  const int depth = backtrace(addresses.data(), addresses.size());
  journal::Frames frames{};
  for (int i = 0; i < depth; ++i) add_frame(frames, addresses[static_cast<std::size_t>(i)]);
  return frames;
}

journal::Frames Recorder::place_of(const Event& event) const {
  if (event.kind == Kind::counts) return unseen_start_;
  return event.kind >= Kind::returns && event.kind <= Kind::is_lent ? end_ : stack();
}

void Recorder::record(const Event& event, std::string_view action, const Ledger& ledger) {
  if (event.kind == Kind::hook_begins) heartbeat();
  if (job().mode == journal::Mode::search) return;
  auto& entries = journal_.entries;
  const Weight weight = weight_of(event);
  if (event.kind < Kind::returns) start_ = &(unseen_start_ = {});
  if (muted_ || weight == Weight::unseen || entries.full()) return;
  if (weight == Weight::detail && entries.count >= kMostWithDetails) return;
  heartbeat();
  journal::Entry entry{event, {}, place_of(event), {}};
  entry.action.set(action);
  for (const Object& object : ledger.objects) {
    if (object.alive()) entry.objects.push(snapshot(object));
  }
  entries.push(entry);
  if (event.kind < Kind::returns) start_ = &entries.items[entries.count - 1].frames;
}

void Recorder::begin_call() { made_progress(); }

void Recorder::end_call() {
  made_progress();
  if (job().mode == journal::Mode::search) return;
  start_ = nullptr;
  end_.count = 0;
  for (std::uint64_t age = 0; age < recent_blocks_.size(); ++age) {
    add_frame(end_, recent_blocks_[(blocks_ - age) % recent_blocks_.size()]);
  }
}

void Recorder::finish(journal::State state) {
  outcome().state = state;
  std::quick_exit(0);  // skips the pool's static destructors, and ThreadSanitizer's summing up
}

void Recorder::fail(const Violation& violation, const Event& event) {
  conclude(violation, violation.thread == event.thread ? place_of(event) : journal::Frames{});
}

void Recorder::fail(Rule rule, std::string_view detail, const journal::Frames* frames) {
  // Should the stack be too damaged to walk, the verdict is already in the journal.
  outcome().state = journal::State::breaks;
  outcome().violation = {.rule = rule, .thread = std::max(sim::self(), 0)};
  outcome().detail.set(detail);
  conclude(outcome().violation, frames != nullptr ? *frames : stack());
}

void Recorder::conclude(const Violation& violation, const journal::Frames& frames) {
  outcome().violation = violation;
  outcome().frames = frames;
  outcome().time = sim::now();
  outcome().state = journal::State::breaks;
  if (job().debugger) std::raise(SIGTRAP);
  finish(journal::State::breaks);
}

void Recorder::refuse(std::string_view why) {
  outcome().detail.set(why);
  outcome().frames = stack();
  finish(journal::State::no_verdict);
}

}  // namespace poolbook::check

// NOLINTNEXTLINE(bugprone-reserved-identifier): what -fsanitize-coverage=trace-pc calls
extern "C" void __sanitizer_cov_trace_pc() {
  poolbook::check::Recorder::current().step(__builtin_return_address(0));
}
