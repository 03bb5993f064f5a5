#include "sim/lock.hpp"

#include "sim/races.hpp"

namespace poolbook::sim {
namespace {

bool tries_expected = false;

}  // namespace

bool Lock::expect_tries() { return tries_expected = true; }

// Each use reads the lock and its destructor writes it, so using a dying lock shows as a race.
Lock::~Lock() {
  races::write(this);
  if (waiting_.first != nullptr) stop(Trouble::misuse, "destroys a mutex that a thread waits for");
}

bool Lock::take(const std::function<bool()>& free, Duration deadline) {
  if (!free() && deadline > now())
    note({.kind = Kind::blocks, .other = depth_ == 0 ? kNobody : owner_});
  const bool taken = await({"lock the mutex", &waiting_, free, deadline});
  races::read(this);
  if (!taken) {
    looked_at(this);
    note({Kind::fails_to_lock});
    return false;
  }
  races::acquire(&owner_);
  if (!tries_expected) set_since(Since::only_locked);
  note({Kind::locks});
  return true;
}

bool Lock::lock(Duration deadline, bool recursive) {
  const ThreadId me = self();
  const auto free = [this, me, recursive] {
    return readers_ == 0 && (depth_ == 0 || (recursive && owner_ == me));
  };
  if (!take(free, deadline)) return false;
  races::acquire(&readers_);
  owner_ = me;
  ++depth_;
  return true;
}

void Lock::unlock() {
  if (tries_expected) point("unlock the mutex");
  races::read(this);
  if (depth_ == 0 || owner_ != self()) {
    stop(Trouble::misuse, "unlocks a mutex that it does not hold");
  }
  note({Kind::unlocks});
  set_since(Since::more);
  races::release(&owner_);
  if (--depth_ == 0) changed(waiting_);
}

bool Lock::lock_shared(Duration deadline) {
  if (!take([this] { return depth_ == 0; }, deadline)) return false;
  ++readers_;
  return true;
}

// Readers are ordered before the next owner but not before each other, so a write under a shared
// lock is a race.
void Lock::unlock_shared() {
  if (tries_expected) point("unlock the mutex");
  races::read(this);
  if (readers_ == 0) stop(Trouble::misuse, "unlocks a mutex that it does not hold");
  note({Kind::unlocks});
  set_since(Since::more);
  races::release(&readers_);
  if (--readers_ == 0) changed(waiting_);
}

}  // namespace poolbook::sim
