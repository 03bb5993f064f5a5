/// @file
/// The heap of the code under test, and the check of each access that it makes.
///
/// Within a run no address is used twice, and blocks have gaps between them. So freed memory, the
/// end of an array and a dead stack frame are each told from live memory.
#pragma once

#include <cstddef>
#include <cstdint>

#include "sim/races.hpp"

/// The memory of the code under test.
namespace poolbook::sim::memory {

/// An address as a pointer.
inline void* pointer(std::uintptr_t address) {
  return reinterpret_cast<void*>(address);  // NOLINT(performance-no-int-to-ptr)
}
/// A pointer as an address.
inline std::uintptr_t address_of(const volatile void* pointer) {
  return reinterpret_cast<std::uintptr_t>(pointer);
}

/// Maps `bytes` for good, at the same address in every process if the system lets it.
std::byte* reserve(std::size_t bytes);

/// A block that is filled with garbage, the same every time. Null if allocation is set to fail.
void* allocate(std::size_t size, std::size_t alignment = 16);
/// Frees a block of this heap, or of the real one.
void free(void* block);
/// The size of a live block of this heap.
std::size_t size_of(const void* block);
/// Whether `pointer` points into this heap.
bool in_heap(const void* pointer);
/// Makes this thread's allocations fail, or work again.
void set_failing(bool failing);

/// Ends the run unless these bytes are live, and the access does not race.
void touch(const volatile void* pointer, std::size_t size, unsigned access);
/// Checks a write of `object` for races. The caller vouches that it is live.
void write_unwatched(const void* object);
/// Whether these bytes are part of a live block, or of the statics.
bool readable(std::uintptr_t address, std::size_t size);
/// The running thread's frames below `top` have died.
void end_frames(std::uintptr_t top);

/// Empties the heap.
void begin_run();

}  // namespace poolbook::sim::memory
