#include "sim/memory.hpp"

#include <sys/mman.h>

#include <cstdlib>
#include <cstring>
#include <new>

#include "sim/fiber.hpp"
#include "sim/library.hpp"
#include "sim/world.hpp"

namespace poolbook::sim::memory {
namespace {

// A run of a reference pool needs under a hundredth of this.
constexpr std::size_t kHeapBytes = std::size_t{32} << 20;
constexpr std::size_t kGap = 32;
constexpr int kGarbage = 0xA5;

// One for each byte of the heap.
enum class Byte : std::uint8_t { gap, freed, live, first };

std::uintptr_t heap = 0;
Byte* states = nullptr;
std::size_t used = 0;

// Whatever dies with these addresses must not be locked.
void require_unlocked(auto dying) {
  for (const Lock* lock : world->held) {
    if (dying(address_of(lock->address))) stop(Rule::destroys_locked);
  }
}

void touch_heap(std::size_t offset, std::size_t size) {
  for (std::size_t at = offset; at < offset + size; ++at) {
    if (at < used && states[at] >= Byte::live) continue;
    stop(at < used && states[at] == Byte::freed ? Rule::uses_freed : Rule::out_of_bounds);
  }
}

// Whether `address` is in the stack of another thread, which it must then be a live part of.
bool visit_stack(std::uintptr_t address, const races::Mark& mark) {
  for (Thread& owner : world->threads) {
    if (!owner.fiber->holds(address)) continue;
    if (owner.finished || address >= owner.live_top || address < owner.live_bottom)
      stop(Violation{Rule::dead_frame, 0, owner.id});
    owner.visitors.push_back(mark);
    return true;
  }
  return false;
}

}  // namespace

std::byte* reserve(std::size_t bytes) {
  static std::uintptr_t next = 0x2000'0000'0000;
  void* const mapped = mmap(pointer(next), bytes, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapped == MAP_FAILED) throw std::bad_alloc();
  next += 2 * bytes;
  return static_cast<std::byte*>(mapped);
}

void* allocate(std::size_t size, std::size_t alignment) {
  if (me().allocation_fails) return nullptr;
  const std::size_t start = (used + kGap + alignment - 1) / alignment * alignment;
  if (size >= kHeapBytes || start + size >= kHeapBytes)
    stop(Rule::exhausts, "The pool allocates without end: over 32 MiB in one short run.");
  used = start + std::max<std::size_t>(size, 1);
  std::fill(states + start, states + used, Byte::live);
  states[start] = Byte::first;
  return std::memset(pointer(heap + start), kGarbage, size);
}

bool in_heap(const void* pointer) { return heap != 0 && address_of(pointer) - heap < kHeapBytes; }

void set_failing(bool failing) { me().allocation_fails = failing; }

std::size_t size_of(const void* block) {
  const Byte* const first = states + (address_of(block) - heap);
  if (*first != Byte::first) stop(*first == Byte::freed ? Rule::frees_twice : Rule::frees_stranger);
  const Byte* end = first + 1;
  while (*end == Byte::live) ++end;
  return static_cast<std::size_t>(end - first);
}

void free(void* block) {
  if (!in_heap(block)) return std::free(block);
  if (!inside()) return;
  const std::uintptr_t address = address_of(block);
  const std::size_t size = size_of(block);
  require_unlocked([=](std::uintptr_t lock) { return lock - address < size; });
  races::check_last(address, size, races::mark(address, size, races::kWrite));
  std::fill_n(states + (address - heap), size, Byte::freed);
}

void touch(const volatile void* pointer, std::size_t size, unsigned access) {
  if (!world->watched() || size == 0) return;
  const std::uintptr_t address = address_of(pointer);
  const Thread& thread = me();
  const races::Mark mark = races::mark(address, size, access);
  if (thread.fiber->holds(address)) {
    if (address >= thread.live_top || address < address_of(__builtin_frame_address(0)))
      stop(Violation{Rule::dead_frame, 0, thread.id});
  } else if (address - heap < kHeapBytes) {
    touch_heap(address - heap, size);
  } else if (!world->settings.library->has_static(address) && !visit_stack(address, mark)) {
    return;
  }
  races::check(address, size, mark);
}

void write_unwatched(const void* object) {
  if (world->watched())
    races::check(address_of(object), 1, races::mark(address_of(object), 1, races::kWrite));
}

bool readable(std::uintptr_t address, std::size_t size) {
  if (address - heap >= used) return world->settings.library->has_static(address);
  const std::span bytes(states + (address - heap), std::min(size, used - (address - heap)));
  return bytes.size() == size &&
         std::ranges::all_of(bytes, [](Byte byte) { return byte >= Byte::live; });
}

void end_frames(std::uintptr_t top) {
  Thread& thread = me();
  require_unlocked([&](std::uintptr_t lock) { return thread.fiber->holds(lock) && lock < top; });
  if (thread.visitors.empty()) return;
  const races::Mark death = races::mark(top, 1, races::kWrite);
  for (const races::Mark& visitor : thread.visitors) races::require_order(visitor, death);
  thread.visitors.clear();
}

void begin_run() {
  if (heap == 0) {
    heap = address_of(reserve(kHeapBytes));
    states = reinterpret_cast<Byte*>(reserve(kHeapBytes));
  }
  std::fill_n(states, std::exchange(used, 0), Byte::gap);
  races::begin_run();
}

}  // namespace poolbook::sim::memory
