#include "check/probe.hpp"

#include <cstdint>
#include <new>

#include "check/execution.hpp"
#include "sim/races.hpp"

namespace poolbook::check {
namespace {

alignas(Probe) std::byte probe_slab[Probe::kMost][sizeof(Probe)];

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

Probe::~Probe() { Execution::current().backend().destroy(*this); }

void Probe::operator delete(void* /*address*/) {}  // NOLINT(misc-new-delete-overloads)

void Probe::touch() const {
  const sim::races::Watch watch(true);
  sim::races::write(payload_);
}

}  // namespace poolbook::check
