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

#include "protocol/violation.hpp"

/// @cond
namespace poolbook::journal {

using namespace protocol;

// Where a runner finds the file open.
inline constexpr int kDescriptor = 3;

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
  int step;
  int bound;
  std::uint64_t seed;
  std::size_t story;
  Path path;
  bool debugger;  // trap at the break
};

enum class Place { making, idle, held, leaked, hook, destroying };

struct Object {
  int number;
  Place place;
  ThreadId holder;
  bool dirty, dead, foreign;
};

struct Entry {
  protocol::Event event;
  Text<32> action;  // what a paused thread was about to do
  Frames frames;
  List<Object, 8> objects;
};

struct Option {
  Move move;
  ThreadId thread;
  Text<96> label;
};

enum class State { running, holds, breaks, paused, no_verdict };

struct Outcome {
  State state;
  std::size_t story;
  Path path;
  std::size_t cap;

  std::uint64_t schedules;  // for a property, cases
  int bound;                // the deepest that was searched to its end
  bool cut_short;

  Violation violation;
  Text<512> detail;  // the particulars of the violation, or why there is no verdict
  Duration time;
  Frames frames;
  Frames other_frames;  // the first access of a data race

  Text<4096> counterexample;
  List<Option, 32> options;
};

struct Journal {
  Job job;
  std::atomic<std::uint64_t> heartbeat;
  Outcome outcome;
  List<Entry, 2048> entries;
};

}  // namespace poolbook::journal
/// @endcond
