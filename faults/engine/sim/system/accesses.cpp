// Allocation, and each access to memory, as the compiler's instrumentation reports it.
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <new>

#include "sim/memory.hpp"
#include "sim/statements.hpp"
#include "sim/system/stand_in.hpp"

namespace poolbook::sim {
namespace {

using races::kRead, races::kWrite;

template <std::size_t Size, unsigned Access>
[[gnu::flatten]] void access(const void* pointer) {
  statements::count_access();
  memory::touch(pointer, Size, Access);
}

template <std::size_t Size>
StandIns accesses_of() {
  const std::string size = std::to_string(Size);
  return {{"__tsan_read" + size, access<Size, kRead>},
          {"__tsan_write" + size, access<Size, kWrite>},
          {"__tsan_unaligned_read" + size, access<Size, kRead>},
          {"__tsan_unaligned_write" + size, access<Size, kWrite>}};
}

[[maybe_unused]] const std::array kAccessesBySize{
    accesses_of<1>(), accesses_of<2>(), accesses_of<4>(), accesses_of<8>(), accesses_of<16>()};

void* copy(void* to, const void* from, std::size_t size) {
  memory::touch(from, size, kRead);
  memory::touch(to, size, kWrite);
  return std::memmove(to, from, size);
}

void* fill(void* to, int byte, std::size_t size) {
  memory::touch(to, size, kWrite);
  return std::memset(to, byte, size);
}

int compare(const void* one, const void* other, std::size_t size) {
  memory::touch(one, size, kRead);
  memory::touch(other, size, kRead);
  return std::memcmp(one, other, size);
}

void* plain(std::size_t size) { return memory::allocate(size); }

void* new_aligned(std::size_t size, std::size_t alignment) {
  void* const block = memory::allocate(size, std::max<std::size_t>(alignment, 16));
  return block != nullptr ? block : throw std::bad_alloc();
}

void* new_plain(std::size_t size) { return new_aligned(size, 16); }

void* reallocate(void* old, std::size_t size) {
  if (old != nullptr && !memory::in_heap(old)) return std::realloc(old, size);
  void* const block = plain(size);
  if (block == nullptr || old == nullptr) return block;
  copy(block, old, std::min(size, memory::size_of(old)));
  memory::free(old);
  return block;
}

const StandIns kMemory{
    {"__tsan_init", [] {}},
    {"__tsan_func_entry", [] {}},
    {"__tsan_func_exit", [] {}},
    {"__tsan_read_range",
     [](const void* pointer, std::size_t size) { memory::touch(pointer, size, kRead); }},
    {"__tsan_write_range",
     [](const void* pointer, std::size_t size) { memory::touch(pointer, size, kWrite); }},
    {"__tsan_vptr_read", access<sizeof(void*), kRead>},
    // A destructor writes the table pointer that is there already, which races with nothing.
    {"__tsan_vptr_update",
     [](void* slot, void* table) {
       memory::touch(slot, sizeof table, kRead);
       if (*static_cast<void**>(slot) != table) memory::touch(slot, sizeof table, kWrite);
     }},
    {"__ubsan_handle_out_of_bounds", [] { stop(Rule::out_of_bounds); }},
    {"memcpy", copy},
    {"memmove", copy},
    {"memset", fill},
    {"memcmp", compare},
    {"bcmp", compare},
    {"__tsan_memcpy", copy},
    {"__tsan_memmove", copy},
    {"__tsan_memset", fill},

    {"malloc", plain},
    {"calloc",
     [](std::size_t count, std::size_t size) {
       void* const block = plain(count * size);
       return block != nullptr ? std::memset(block, 0, count * size) : nullptr;
     }},
    {"realloc", reallocate},
    {"aligned_alloc",
     [](std::size_t alignment, std::size_t size) { return memory::allocate(size, alignment); }},
    {"posix_memalign",
     [](void** block, std::size_t alignment, std::size_t size) {
       return (*block = memory::allocate(size, alignment)) != nullptr ? 0 : ENOMEM;
     }},
    {"free", memory::free},
    // Every form of operator new. The runner replaces operator delete for the whole process.
    {"_Znwm", new_plain},
    {"_Znam", new_plain},
    {"_ZnwmRKSt9nothrow_t", plain},
    {"_ZnamRKSt9nothrow_t", plain},
    {"_ZnwmSt11align_val_t", new_aligned},
    {"_ZnamSt11align_val_t", new_aligned},
    {"_ZnwmSt11align_val_tRKSt9nothrow_t", memory::allocate},
    {"_ZnamSt11align_val_tRKSt9nothrow_t", memory::allocate}};

}  // namespace
}  // namespace poolbook::sim
