#include "check/probe.hpp"

#include <cstdint>
#include <new>
#include <unordered_map>

#include "check/execution.hpp"
#include "sim/system/stand_in.hpp"

namespace poolbook::check {
namespace {

alignas(Probe) std::byte probe_slab[Probe::kMost][sizeof(Probe)];
std::unordered_map<const void*, int> probe_aliases;

const sim::StandIns kDestructor{{"poolbook_destroy_probe", poolbook_destroy_probe}};

}  // namespace

Probe* Probe::make(int number) { return ::new (probe_slab[number - 1]) Probe; }

void Probe::alias(const void* address, int number) { probe_aliases[address] = number; }

void Probe::forget_aliases() {
  if (!probe_aliases.empty()) probe_aliases.clear();
}

const void* Probe::place_of(int number) { return probe_slab[number - 1]; }

int Probe::number_of(const Probe* address) {
  if (address == nullptr) return kNull;
  if (const auto alias = probe_aliases.find(address); alias != probe_aliases.end())
    return alias->second;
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
