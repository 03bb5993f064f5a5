#include "sim/condition.hpp"

#include <utility>

#include "sim/races.hpp"

namespace poolbook::sim {
namespace {

// The order of a longer queue is as good as searched once this many have been tried.
constexpr std::size_t kMostSleepersTried = 8;

}  // namespace

Condition::Sleeper::Sleeper(Condition& condition, const void* key)
    : condition_(&condition), key_(key), earlier_(std::exchange(condition.last_, this)) {
  (earlier_ != nullptr ? earlier_->later_ : condition.first_) = this;
}

Condition::Sleeper::~Sleeper() { leave(); }

void Condition::Sleeper::leave() {
  if (condition_ == nullptr) return;
  (earlier_ != nullptr ? earlier_->later_ : condition_->first_) = later_;
  (later_ != nullptr ? later_->earlier_ : condition_->last_) = earlier_;
  condition_ = nullptr;
}

void Condition::Sleeper::sleep(Duration deadline, bool may_wake_spuriously) {
  if (deadline > now()) note({Kind::waits});
  await({.action = "wake up",
         .list = &bed_,
         .ready = [this] { return woken_; },
         .deadline = deadline,
         .woken = may_wake_spuriously ? &woken_ : nullptr});
  if (condition_ == nullptr) {
    note({deadline <= now() ? Kind::wakes_at_deadline : Kind::wakes});
  } else {
    note({woken_ ? Kind::wakes_spuriously : Kind::times_out});
  }
  leave();
  set_since(Since::nothing);
}

Condition::~Condition() {
  races::write(this);
  if (first_ != nullptr && self() != kNobody) {
    stop(Trouble::misuse, "destroys a condition variable that a thread waits on");
  }
}

void Condition::notify_one(const void* key) {
  begin_notify(key);
  std::size_t sleepers = 0;
  while (sleepers < kMostSleepersTried && find(key, sleepers) != nullptr) ++sleepers;
  if (sleepers == 0) return;
  wake(*find(key, pick(sleepers, [this, key](std::size_t option) {
               return Option{protocol::Move::notify, find(key, option)->thread_};
             })));
}

void Condition::notify_all(const void* key) {
  begin_notify(key);
  while (Sleeper* sleeper = find(key, 0)) wake(*sleeper);
}

void Condition::begin_notify(const void* key) {
  point_unless_just_locked("notify");
  races::read(this);
  if (find(key, 0) == nullptr) note({Kind::notifies});
}

Condition::Sleeper* Condition::find(const void* key, std::size_t skip) const {
  for (Sleeper* sleeper = first_; sleeper != nullptr; sleeper = sleeper->later_) {
    if (sleeper->key_ == key && skip-- == 0) return sleeper;
  }
  return nullptr;
}

void Condition::wake(Sleeper& sleeper) {
  const races::Watch watch(false);
  note({.kind = Kind::notifies, .other = sleeper.thread_});
  sleeper.leave();
  sleeper.woken_ = true;
  changed(sleeper.bed_);
}

}  // namespace poolbook::sim
