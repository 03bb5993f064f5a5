#include "check/probe.hpp"

#include <cstdint>
#include <new>

#include "check/execution.hpp"
#include "sim/system/stand_in.hpp"

namespace poolbook::check {
namespace {

alignas(Probe) std::byte probe_slab[Probe::kMost][sizeof(Probe)];

const sim::StandIns kDestructor{{"poolbook_destroy_probe", poolbook_destroy_probe}};

}  // namespace

Probe* Probe::make(int number) { return ::new (probe_slab[number - 1]) Probe; }

int Probe::number_of(const Probe* address) {
  if (address == nullptr) return kNull;
  const std::uintptr_t offset =
      reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(probe_slab);
  return offset < sizeof probe_slab && offset % sizeof(Probe) == 0
             ? static_cast<int>(offset / sizeof(Probe)) + 1
             : kStranger;
}

}  // namespace poolbook::check

void poolbook_destroy_probe(const void* probe) {
  using namespace poolbook::check;
  Execution::current().backend().destroy(*static_cast<const Probe*>(probe));
}
