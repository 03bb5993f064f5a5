#include "sim/races.hpp"

#include <array>
#include <vector>

#include "sim/world.hpp"

namespace poolbook::sim {

void Shared::read() const { learn(history); }

void Shared::write() {
  read();
  history = me().history;
}

namespace races {
namespace {

// The accesses to each aligned word that a later one could race with. Words that share a bucket
// share its list. A link is a place in `cells`, and 0 ends a list.
struct Cell {
  std::uintptr_t word;
  Mark mark;
  std::uint32_t next;
  std::uint8_t bytes;
};

constexpr std::size_t kWordBytes = 8;

std::array<std::uint32_t, 1 << 14> buckets;
std::vector<Cell> cells(1);

std::uint32_t& bucket_of(std::uintptr_t word) {
  return buckets[(word ^ (word >> 14)) % buckets.size()];
}

bool conflict(const Mark& one, const Mark& other) {
  return ((one.access | other.access) & kWrite) != 0 && (one.access & other.access & kAtomic) == 0;
}

// Whether whatever would race with `old` must race with `fresh` too.
bool supersedes(const Mark& fresh, const Mark& old) {
  return (fresh.access & kWrite) >= (old.access & kWrite) &&
         (fresh.access & kAtomic) <= (old.access & kAtomic) &&
         (old.thread == fresh.thread || old.moment <= me().clock[old.thread]);
}

void check_word(std::uintptr_t word, std::uint8_t bytes, const Mark& mark) {
  Cell* reusable = nullptr;
  std::uint32_t& first = bucket_of(word);
  for (std::uint32_t link = first; link != 0; link = cells[link].next) {
    Cell& cell = cells[link];
    if (cell.word != word) continue;
    if (cell.mark.thread != mark.thread && (cell.bytes & bytes) != 0 && conflict(cell.mark, mark))
      require_order(cell.mark, mark);
    if (supersedes(mark, cell.mark)) cell.bytes &= static_cast<std::uint8_t>(~bytes);
    if (cell.bytes == 0) reusable = &cell;
  }
  if (reusable != nullptr) {
    reusable->mark = mark;
    reusable->bytes = bytes;
    return;
  }
  cells.push_back({word, mark, first, bytes});
  first = static_cast<std::uint32_t>(cells.size() - 1);
}

}  // namespace

void release(Clock& clock) {
  if (!world->watched()) return;
  clock.join(me().clock);
  me().clock.tick(me().index);
}

void acquire(const Clock& clock) { me().clock.join(clock); }

Mark mark(std::uintptr_t address, std::size_t size, unsigned access) {
  Tracer* const tracer = world->settings.tracer;
  const Thread& thread = me();
  return {thread.clock[thread.index],
          tracer != nullptr ? tracer->touches(address, size, (access & kWrite) != 0) : 0,
          static_cast<std::uint16_t>(thread.index), static_cast<std::uint8_t>(access)};
}

void require_order(const Mark& earlier, const Mark& later) {
  if (earlier.moment <= me().clock[earlier.thread]) return;
  stop(Violation{
      .rule = Rule::race,
      .other = world->threads[earlier.thread].id,
      .numbers = {later.access & kWrite, earlier.access & kWrite, later.tag, earlier.tag}});
}

void check(std::uintptr_t address, std::size_t size, const Mark& mark) {
  for (const std::uintptr_t end = address + size; address < end;) {
    const std::size_t offset = address % kWordBytes;
    const std::size_t count = std::min(kWordBytes - offset, end - address);
    check_word(address / kWordBytes, static_cast<std::uint8_t>(((1U << count) - 1) << offset),
               mark);
    address += count;
  }
}

void check_last(std::uintptr_t address, std::size_t size, const Mark& mark) {
  for (std::uintptr_t word = address / kWordBytes; word * kWordBytes < address + size; ++word) {
    for (std::uint32_t link = bucket_of(word); link != 0; link = cells[link].next) {
      if (cells[link].word == word && cells[link].bytes != 0) require_order(cells[link].mark, mark);
    }
  }
}

void begin_run() {
  for (const Cell& cell : cells) bucket_of(cell.word) = 0;
  cells.resize(1);
}

}  // namespace races
}  // namespace poolbook::sim
