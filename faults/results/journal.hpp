/// @file
/// The file that poolbook shares with one runner process: the job going in, the outcome coming out.
///
/// Both map it into memory, and it holds no pointers, so whatever a runner has written is there to
/// read however the runner dies.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "results/invariant.hpp"

/// @cond
namespace poolbook::journal {

// Where a runner finds the file open.
inline constexpr int kDescriptor = 3;

// Either side may be the one that finds this out.
inline constexpr const char* kEndlessLoop =
    "The pool loops for ever, without returning or sleeping.";

// A vector that lives inside the file. What does not fit is dropped.
template <class T, std::size_t Capacity>
struct List {
  std::size_t count;
  std::array<T, Capacity> items;

  bool full() const { return count >= Capacity; }
  void push(const T& item) {
    if (!full()) items[count++] = item;
  }
  std::span<const T> view() const { return {items.data(), std::min(count, Capacity)}; }
};

template <std::size_t Capacity>
struct Text : List<char, Capacity> {
  void set(std::string_view text) { this->count = text.copy(this->items.data(), Capacity); }
  std::string_view str() const { return {this->view().data(), this->view().size()}; }
};

using Name = Text<8>;
// Addresses in the pool's library, relative to its start, most telling first.
using Frames = List<std::uint32_t, 24>;
// For a fault, the option taken at each choice. For a property, the cases known to fail.
using Path = List<std::uint32_t, 4096>;

enum class Mode {
  search,  // look for a break
  replay,  // follow the path, and record events
  play,    // as replay, but stop at the first choice past the path
};

struct Job {
  Mode mode;
  Text<64> name;  // a fault or a property
  int bound;
  std::uint64_t seed;
  std::size_t run;
  Path path;
  bool debugger;  // print events, and trap at the break
};

enum class Place { making, idle, held, leaked, hook, destroying };

struct Object {
  int number;
  Place place;
  Name holder;
  bool dirty, dead, foreign;
};

enum class Kind { detail, story, call, result };

struct Event {
  Kind kind;
  Name thread;
  Text<64> text;
  std::int64_t nanoseconds;
  Frames frames;
  List<Object, 8> objects;
};

enum class State { running, holds, breaks, paused, no_verdict };

struct Outcome {
  State state;
  std::size_t run;
  Path path;
  Text<256> story;
  std::size_t cap;

  std::uint64_t schedules;  // for a property, cases
  int bound;                // the deepest that was searched to its end
  bool cut_short;

  Invariant invariant;
  Text<512> sentence;
  Name culprit;
  std::int64_t nanoseconds;
  bool runaway;  // it took the pool a long time to go wrong
  Frames frames;
  Frames other_frames;  // the first access of a data race

  Text<4096> counterexample;
  List<Text<96>, 32> options;
};

struct Journal {
  Job job;
  std::atomic<std::uint64_t> heartbeat;
  Outcome outcome;
  List<Event, 2048> events;
};

}  // namespace poolbook::journal
/// @endcond
