#include "check/inventory.hpp"

#include "check/execution.hpp"
#include "sim/memory.hpp"
#include "sim/system/stand_in.hpp"

namespace poolbook::check {
namespace {

Inventory& inventory() { return Execution::current().inventory(); }

const sim::StandIns kObjectHooks{
    {"poolbook_object_made", [](const void* object) { inventory().made(object); }},
    {"poolbook_object_copied", [] { inventory().copied(); }},
    {"poolbook_object_destroyed", [](const void* object) { inventory().destroyed(object); }},
    {"poolbook_serial", [] { return inventory().serial(); }}};

int known_as(const void* address) { return Probe::number_of(static_cast<const Probe*>(address)); }

}  // namespace

Inventory::Inventory(Execution& execution) : execution_(execution) { Probe::forget_aliases(); }

bool Inventory::watches() const { return execution_.can(kWatched); }

bool Inventory::is_freed(const void* address) {
  return sim::memory::in_heap(address) &&
         !sim::memory::readable(sim::memory::address_of(address), 1);
}

void Inventory::made(const void* address) {
  if (!execution_.has_begun()) return bystanders_.push_back(address);
  if (execution_.on_trial()) {
    unsteady_ |= known_as(address) > 0 || sim::in_stack(sim::memory::address_of(address));
    addresses_.push_back(address);
    return Probe::alias(address, static_cast<int>(addresses_.size()));
  }
  if (!watches()) return;
  const auto& calls = execution_.ledger().calls;
  const auto mine = std::ranges::find(calls, sim::self(), [](auto& c) { return c.start.thread; });
  const Which pool = mine == calls.end() ? Which::ours : mine->start.pool;
  Probe::alias(address, Probe::number_of(execution_.backend().make(pool).release()));
}

void Inventory::copied() {
  unsteady_ = true;
  if (watches()) sim::refuse("a copy of a poolbook::Object, made only now and then");
}

void Inventory::destroyed(const void* address) {
  if (!watches() || std::ranges::count(bystanders_, address) > 0) return;
  execution_.backend().destroy(*static_cast<const Probe*>(address));
}

int Inventory::serial() {
  sim::learn(static_cast<std::uint64_t>(++serial_));
  return serial_;
}

int Inventory::number_of(const Probe* lent) {
  if (watches() || lent == nullptr) return known_as(lent);
  // Where a pointer was never set, it holds the heap's garbage.
  const bool garbage = sim::memory::address_of(lent) >> 56 == 0xA5 && !execution_.offer().by_value;
  if (garbage || (known_as(lent) <= 0 && is_freed(lent))) return kStranger;
  sweep();
  if (known_as(lent) > 0) return known_as(lent);
  if (addresses_.size() == Probe::kMost) sim::stop(Rule::makes_without_end);
  addresses_.push_back(lent);
  Probe::alias(lent, static_cast<int>(addresses_.size()));
  return known_as(lent);
}

void Inventory::require_alive(const Probe* held) {
  if (!watches() && is_freed(held)) sim::stop(Violation{Rule::frees_held, known_as(held)});
}

void Inventory::sweep() {
  if (watches()) return;
  for (const Object& object : execution_.ledger().objects) {
    const void* const address = addresses_[static_cast<std::size_t>(object.number - 1)];
    if (object.state != Object::State::held && object.alive() && is_freed(address))
      execution_.emit({Kind::is_gone, object.number});
  }
}

bool Inventory::could_watch(const Probe* lent) const { return !unsteady_ && known_as(lent) > 0; }

}  // namespace poolbook::check
