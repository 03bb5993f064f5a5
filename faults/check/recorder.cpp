#include "check/recorder.hpp"

#include <execinfo.h>
#include <fmt/core.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>

namespace poolbook::check::recorder {
namespace {

// Past this many events only the story is kept, so a spinning pool cannot crowd it out.
constexpr std::size_t kMostWithDetails = 1024;

journal::Journal* the_journal = nullptr;
std::uintptr_t code_begin = 0;
std::uintptr_t code_end = 0;

std::string_view running_thread() {
  return sim::self() == sim::kNobody ? std::string_view("main") : sim::name_of(sim::self());
}

journal::Object snapshot(const Object& object) {
  using journal::Place;
  constexpr std::array kPlaces{Place::making, Place::idle, Place::held, Place::leaked,
                               Place::destroying};
  journal::Object copy{.number = object.number,
                       .place = kPlaces[static_cast<std::size_t>(object.state)],
                       .holder = {},
                       .dirty = object.dirty,
                       .dead = object.died != 0,
                       .foreign = object.pool == Which::other};
  if (object.in_hook != sim::kNobody) {
    if (copy.place == Place::idle) copy.place = Place::hook;
    copy.holder.set(sim::name_of(object.in_hook));
  } else if (copy.place != Place::idle) {
    copy.holder.set(sim::name_of(object.holder));
  }
  return copy;
}

}  // namespace

void attach(journal::Journal& journal, std::uintptr_t begin, std::uintptr_t end) {
  the_journal = &journal;
  code_begin = begin;
  code_end = end;
}

const journal::Job& job() { return the_journal->job; }

journal::Outcome& outcome() { return the_journal->outcome; }

void keep_alive() { the_journal->heartbeat.fetch_add(1, std::memory_order_relaxed); }

void heartbeat() {
  keep_alive();
  outcome().culprit.count = outcome().frames.count = 0;
}

void suspect() {
  outcome().culprit.set(running_thread());
  outcome().frames = stack();
}

void add_frame(journal::Frames& frames, const void* address) {
  // A return address points past its call, which may be on the next line.
  const std::uintptr_t call = reinterpret_cast<std::uintptr_t>(address) - 1;
  if (call >= code_begin && call < code_end) {
    frames.push(static_cast<std::uint32_t>(call - code_begin));
  }
}

journal::Frames stack() {
  std::array<void*, 64> addresses{};
  const int depth = backtrace(addresses.data(), addresses.size());
  journal::Frames frames{};
  for (int i = 0; i < depth; ++i) add_frame(frames, addresses[static_cast<std::size_t>(i)]);
  return frames;
}

bool has_room_for(journal::Kind kind) {
  const auto& events = the_journal->events;
  return !events.full() && (kind != journal::Kind::detail || events.count < kMostWithDetails);
}

journal::Event* event(journal::Kind kind, std::string_view text, const journal::Frames& frames,
                      const Ledger& ledger) {
  auto& events = the_journal->events;
  if (job().debugger) fmt::print(stderr, "[poolbook] {} {}\n", running_thread(), text);
  if (!has_room_for(kind)) return nullptr;
  keep_alive();
  journal::Event entry{};
  entry.kind = kind;
  entry.thread.set(running_thread());
  entry.text.set(text);
  entry.nanoseconds = sim::now().count();
  entry.frames = frames;
  for (const Object& object : ledger.objects) {
    if (object.alive()) entry.objects.push(snapshot(object));
  }
  events.push(entry);
  return &events.items[events.count - 1];
}

void finish(journal::State state) {
  outcome().state = state;
  std::quick_exit(0);  // skips the pool's static destructors, and ThreadSanitizer's summing up
}

void fail(Invariant invariant, std::string_view sentence) {
  // Should the stack be too damaged to walk, the verdict is already in the journal.
  outcome().state = journal::State::breaks;
  outcome().invariant = invariant;
  outcome().sentence.set(sentence);
  fail(invariant, sentence, running_thread(), stack());
}

void fail(Invariant invariant, std::string_view sentence, std::string_view culprit,
          const journal::Frames& frames) {
  outcome().state = journal::State::breaks;
  outcome().invariant = invariant;
  outcome().sentence.set(sentence);
  outcome().culprit.set(culprit);
  outcome().frames = frames;
  outcome().nanoseconds = sim::now().count();
  if (job().debugger) {
    fmt::print(stderr,
               "[poolbook] breaks {}: {}\n"
               "[poolbook] To step through it, set a breakpoint in the pool and type `run`.\n",
               about(invariant).name, sentence);
    std::raise(SIGTRAP);
  }
  finish(journal::State::breaks);
}

void refuse(std::string_view why) {
  outcome().sentence.set(why);
  outcome().frames = stack();
  finish(journal::State::no_verdict);
}

}  // namespace poolbook::check::recorder
