#include "sim/atomic_step.hpp"

namespace poolbook::sim {
namespace {

bool fences_expected = false;

void acquire_if_asked(const void* address, std::memory_order order) {
  const bool asked = order != std::memory_order_relaxed && order != std::memory_order_release;
  if (asked || fences_expected) races::acquire(address);
}

void release_if_asked(const void* address, std::memory_order order) {
  const bool asked = order == std::memory_order_release || order == std::memory_order_acq_rel ||
                     order == std::memory_order_seq_cst;
  if (asked || fences_expected) races::release(address);
}

}  // namespace

AtomicStep::AtomicStep(const void* address) : address_(address) { point("use an atomic"); }

void AtomicStep::loaded(std::memory_order order) const {
  acquire_if_asked(address_, order);
  looked_at(address_);
  note({Kind::reads_atomic});
}

void AtomicStep::stored(std::memory_order order) const {
  release_if_asked(address_, order);
  note({Kind::writes_atomic});
}

void AtomicStep::updated(std::memory_order order, bool different) const {
  acquire_if_asked(address_, order);
  release_if_asked(address_, order);
  if (!different) looked_at(address_);
  note({Kind::updates_atomic});
}

Condition& AtomicStep::sleepers() {
  static constinit Condition condition;
  return condition;
}

bool AtomicStep::expect_fences() { return fences_expected = true; }

}  // namespace poolbook::sim
