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
  note(waiting_.first != nullptr ? Weight::story : Weight::detail, "signals");
  races::release(this);
  count_ += count;
  changed(waiting_);
}

bool Permits::watch(Duration deadline) {
  if (count_ <= 0 && deadline > now()) note(Weight::story, "waits");
  if (!await({"take a signal", &waiting_, [this] { return count_ > 0; }, deadline})) {
    looked_at(this);
    note(Weight::story, "gets no signal in time");
    return false;
  }
  races::acquire(this);
  note(Weight::detail, "takes a signal");
  return true;
}

bool Permits::acquire(Duration deadline) {
  if (!watch(deadline)) return false;
  --count_;
  return true;
}

}  // namespace poolbook::sim
