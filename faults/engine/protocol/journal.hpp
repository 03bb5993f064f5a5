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

#include "protocol/habits.hpp"
#include "protocol/violation.hpp"

/// @cond
namespace poolbook::journal {

using namespace protocol;

// Where a runner finds the file open.
inline constexpr int kDescriptor = 3;

inline constexpr std::size_t kMostEntries = 1 << 17;

// A part of a List.
struct Span {
  std::size_t first;
  std::size_t count;
};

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
  Span append(std::span<const T> more) {
    const std::size_t first = count;
    for (const T& item : more) push(item);
    return {first, count - first};
  }
  std::span<const T> view(Span part) const {
    return part.first + part.count <= count ? view().subspan(part.first, part.count)
                                            : view().first(0);
  }
};

template <std::size_t Capacity>
struct Text : List<char, Capacity> {
  void set(std::string_view text) { this->count = text.copy(this->items.data(), Capacity); }
  std::string_view str() const { return {this->view().data(), this->view().size()}; }
  std::string_view str(Span part) const {
    return {this->view(part).data(), this->view(part).size()};
  }
};

// A line of one of the job's sources. Its number is 0 if there is none.
struct Line {
  int file;
  int number;
  bool operator==(const Line&) const = default;
};
// The learner's lines on a thread's stack, innermost first.
using Stack = List<Line, 6>;
// For a fault, the option taken at each choice. For a property, the cases known to fail.
using Path = List<std::uint32_t, 4096>;

enum class Mode {
  search,  // look for a break
  replay,  // follow the path, and record events
  play,    // as replay, but stop at the first choice past the path
  trial,   // do an experiment, and judge nothing
};

struct Job {
  Mode mode;
  Text<64> name;  // a fault or a property
  int step;
  int bound;
  bool reduced;
  Habits habits;
  Trial trial;
  std::uint64_t seed;
  std::size_t story;
  Path path;
  bool rouse;             // at the break, wake its sleeper and see whether that goes on
  bool debugger;          // trap at the break
  Text<1 << 15> sources;  // the learner's files, one to a line
};

enum class Place { making, idle, held, leaked, hook, destroying, resetting, returning };

struct Object {
  int number;
  Place place = Place::idle;
  ThreadId holder = kNobody;
  bool dirty = false, dead = false, foreign = false;
  bool operator==(const Object&) const = default;
};

struct Entry {
  protocol::Event event;
  Stack where;
  Span text;     // a member's name, what was printed or thrown, or what a paused thread would do
  Span value;    // a member's new value
  Span objects;  // who holds what afterwards, or what the member now lists
};

// One side of a race, or of a use after free.
struct Access {
  ThreadId thread;
  bool writes;
  std::size_t entry;  // how many entries came before it
  Stack where;
  Text<64> member;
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
  bool complete;

  Violation violation;
  Text<512> detail;  // the particulars of the violation, or why there is no verdict
  Duration time;
  Stack where;
  Access access;
  Access earlier_access;
  bool breaks_at_entry;  // the last entry is not something that happened, but the break itself
  bool roused;           // the sleeper went on
  bool abridged;         // some entries did not fit

  Trial trial;
  Text<4096> counterexample;
  List<Option, 32> options;
  std::uint64_t position;  // equal wherever the same options lead to the same futures
};

struct Journal {
  Job job;
  std::atomic<std::uint64_t> heartbeat;
  Outcome outcome;
  List<Entry, kMostEntries> entries;
  Text<1 << 21> text;
  List<Object, 1 << 17> objects;
};

}  // namespace poolbook::journal
/// @endcond
