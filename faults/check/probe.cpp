#include "check/probe.hpp"

#include <cstdint>
#include <new>

#include "check/stage.hpp"
#include "sim/races.hpp"

namespace poolbook::check {
namespace {

alignas(Probe) std::byte probe_slab[Probe::kMost][sizeof(Probe)];

}  // namespace

Probe* Probe::make(std::size_t index) { return ::new (probe_slab[index]) Probe; }

std::size_t Probe::index_of(const Probe* address) {
  const std::uintptr_t offset =
      reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(probe_slab);
  return offset < sizeof probe_slab && offset % sizeof(Probe) == 0 ? offset / sizeof(Probe) : kMost;
}

Probe::~Probe() { Stage::current().backend().destroy(this); }

void Probe::operator delete(void* /*address*/) {}  // NOLINT(misc-new-delete-overloads)

void Probe::touch() const {
  const sim::races::Watch watch(true);
  sim::races::write(payload_);
}

}  // namespace poolbook::check
