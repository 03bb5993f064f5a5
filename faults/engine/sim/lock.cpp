#include "sim/lock.hpp"

#include "sim/library.hpp"
#include "sim/memory.hpp"
#include "sim/world.hpp"

namespace poolbook::sim {

bool Lock::held() const { return owned() || std::ranges::count(readers_, self()) > 0; }

bool Lock::lock(Duration deadline, bool shared) {
  const ThreadId thread = self();
  const auto free = [this, thread, shared] {
    return owner_ == thread || (depth_ == 0 && (shared || readers_.empty()));
  };
  if (!free() && deadline > now()) note(Kind::blocks, address, owner_);
  const bool got = await({"lock the mutex", &waiting_, free, deadline});
  memory::touch(address, 1, races::kRead);
  if (!got) {
    shared_.read();
    looked_at(this);
    note(Kind::fails_to_lock, address);
    return false;
  }
  shared_.write();
  races::acquire(shared_.released);
  if (!taken()) world->held.push_back(this);
  if (shared) {
    readers_.push_back(thread);
  } else {
    races::acquire(readers_done_);
    owner_ = thread;
    ++depth_;
  }
  if (!world->settings.library->tries_locks()) set_since(Since::only_locked);
  note({.kind = Kind::locks, .numbers = {shared}, .address = memory::address_of(address)});
  return true;
}

// Readers are ordered before the next owner but not before each other, so a write under a shared
// lock is a race.
void Lock::unlock() {
  // Only by trying a lock can a thread see that it is taken, and go on.
  if (world->settings.library->tries_locks()) point("unlock the mutex");
  memory::touch(address, 1, races::kRead);
  if (!held()) stop(Rule::unlocks_unheld);
  note(Kind::unlocks, address);
  set_since(Since::more);
  shared_.write();
  races::release(owned() ? shared_.released : readers_done_);
  if (!owned()) {
    readers_.erase(std::ranges::find(readers_, self()));
  } else if (--depth_ == 0) {
    owner_ = kNobody;
  }
  if (taken()) return;
  std::erase(world->held, this);
  // A search tries every waiter. Without one, that herd would be most of the cost of a large rush.
  if (world->watched()) {
    changed(waiting_);
  } else if (waiting_.first != nullptr) {
    world->scheduler.unblock(*waiting_.first);
  }
}

}  // namespace poolbook::sim
