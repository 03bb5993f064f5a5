#include "sim/permits.hpp"

#include "sim/races.hpp"

namespace poolbook::sim {

Permits::~Permits() {
  races::write(this);
  if (waiting_.first != nullptr) {
    stop(Trouble::misuse, "destroys a semaphore that a thread waits on");
  }
}

void Permits::release(std::ptrdiff_t count) {
  point("signal");
  races::read(this);
  note({.kind = Kind::signals, .numbers = {waiting_.first != nullptr}});
  races::release(this);
  count_ += count;
  changed(waiting_);
}

bool Permits::watch(Duration deadline) {
  if (count_ <= 0 && deadline > now()) note({Kind::waits});
  if (!await({"take a signal", &waiting_, [this] { return count_ > 0; }, deadline})) {
    looked_at(this);
    note({Kind::gets_no_signal});
    return false;
  }
  races::acquire(this);
  note({Kind::takes_signal});
  return true;
}

bool Permits::acquire(Duration deadline) {
  if (!watch(deadline)) return false;
  --count_;
  return true;
}

}  // namespace poolbook::sim
