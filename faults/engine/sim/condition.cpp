#include "sim/condition.hpp"

#include <utility>

#include "sim/world.hpp"

namespace poolbook::sim {
namespace {

// The order of a longer queue is as good as searched once this many have been tried.
constexpr std::size_t kMostSleepersTried = 8;

}  // namespace

Condition::Sleeper::Sleeper(Condition& condition, const void* key)
    : condition_(&condition),
      key_(key),
      thread_(&me()),
      earlier_(std::exchange(condition.last_, this)) {
  (earlier_ != nullptr ? earlier_->later_ : condition.first_) = this;
  condition.shared.write();
}

void Condition::Sleeper::leave() {
  (earlier_ != nullptr ? earlier_->later_ : condition_->first_) = later_;
  (later_ != nullptr ? later_->earlier_ : condition_->last_) = earlier_;
  condition_ = nullptr;
}

bool Condition::Sleeper::sleep(Duration deadline, bool may_wake_spuriously) {
  if (deadline > now())
    note({.kind = Kind::waits,
          .numbers = {deadline.count()},
          .address = reinterpret_cast<std::uintptr_t>(key_)});
  await({.action = "wake up",
         .list = &bed_,
         .ready = [this] { return woken_; },
         .deadline = deadline,
         .woken = may_wake_spuriously ? &woken_ : nullptr});
  const bool in_time = now() < deadline;
  if (condition_ == nullptr) {
    note(in_time ? Kind::wakes : Kind::wakes_at_deadline, key_);
  } else {
    note(woken_ ? Kind::wakes_spuriously : Kind::times_out, key_);
    condition_->shared.write();
    leave();
  }
  set_since(Since::nothing);
  return in_time;
}

void Condition::notify(const void* key, bool all) {
  shared.write();
  std::size_t sleepers = 0;
  while (sleepers < kMostSleepersTried && find(key, sleepers) != nullptr) ++sleepers;
  if (sleepers == 0) return note(Kind::notifies, key);
  if (all) {
    while (Sleeper* sleeper = find(key, 0)) wake(*sleeper);
    return;
  }
  wake(*find(key, pick(sleepers, [this, key](std::size_t option) {
               return Option{protocol::Move::notify, find(key, option)->thread_->id};
             })));
}

Condition::Sleeper* Condition::find(const void* key, std::size_t skip) const {
  for (Sleeper* sleeper = first_; sleeper != nullptr; sleeper = sleeper->later_) {
    if (sleeper->key_ == key && skip-- == 0) return sleeper;
  }
  return nullptr;
}

void Condition::wake(Sleeper& sleeper) const {
  note(Kind::notifies, sleeper.key_, sleeper.thread_->id);
  sleeper.thread_->history = mix(sleeper.thread_->history, shared.history);
  sleeper.leave();
  sleeper.woken_ = true;
  changed(sleeper.bed_);
}

}  // namespace poolbook::sim
