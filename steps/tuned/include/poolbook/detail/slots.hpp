/// @file
/// Where every object is, and the idle order.
#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <optional>

#include "../options.hpp"
#include "lanes.hpp"
#include "list.hpp"
#include "loan_record.hpp"

namespace poolbook::detail {

enum class SlotState {
  vacant,  ///< Free, and without an object.
  idle,    ///< Free, and its object is ready to lend.
  lent,    ///< Taken by a caller, or parked in a lane since.
  tended,  ///< Taken by upkeep or by close().
};

/// The right to one object.
template <class T>
struct Slot : Parkable {
  // The lock always guards these.
  SlotState state = SlotState::vacant;
  Slot* colder = nullptr;  // while tended: its neighbour when it left the idle list
  std::optional<TimePoint> made_at;

  LoanRecord loan;

  // Whoever has taken the slot uses these without the lock. While it is free, the lock guards them.
  std::unique_ptr<T> object;
  TimePoint expires_at;
  TimePoint idle_since;
};

/// Every slot of one pool. Slots are added on demand, and never move. Call it under the lock.
template <class T>
class Slots {
 public:
  explicit Slots(IdleOrder order) : order_(order) {}

  std::size_t idle() const { return idle_.size(); }
  std::size_t taken() const { return count_ - idle_.size() - vacant_.size(); }
  std::deque<Slot<T>>& all() { return all_; }
  const std::deque<Slot<T>>& all() const { return all_; }

  /// Takes the idle slot whose turn it is. There must be one.
  Slot<T>& lend_idle() {
    return take(idle_, order_ == IdleOrder::lifo ? idle_.back() : idle_.front(), SlotState::lent);
  }

  /// Takes one particular idle slot, and notes its place for restore().
  void tend(Slot<T>& slot) {
    slot.colder = idle_.before(slot);
    take(idle_, slot, SlotState::tended);
  }

  /// Takes a slot that has no object. The caller has checked the cap.
  Slot<T>& take_vacant(SlotState state) {
    if (vacant_.empty()) {
      vacant_.push_back(all_.emplace_back());
      ++count_;
    }
    return take(vacant_, vacant_.back(), state);
  }

  /// Frees a slot whose object was just used or made.
  void put_idle(Slot<T>& slot) {
    idle_.push_back(slot);
    slot.state = SlotState::idle;
  }

  /// Undoes tend(). A sweep that moved cold objects to the warm end would keep them all in use.
  void restore(Slot<T>& slot) {
    if (slot.colder && slot.colder->state == SlotState::idle) {
      idle_.insert_after(*slot.colder, slot);
    } else {
      idle_.push_front(slot);
    }
    slot.state = SlotState::idle;
  }

  /// Frees a slot that has no object.
  void put_vacant(Slot<T>& slot) {
    slot.made_at.reset();
    slot.loan.end();
    vacant_.push_back(slot);
    slot.state = SlotState::vacant;
  }

 private:
  static Slot<T>& take(List<Slot<T>>& from, Slot<T>& slot, SlotState state) {
    from.remove(slot);
    slot.state = state;
    return slot;
  }

  List<Slot<T>> idle_;     // from cold to warm
  std::size_t count_ = 0;  // all_.size(), which a deque is slow to work out
  List<Slot<T>> vacant_;
  std::deque<Slot<T>> all_;
  const IdleOrder order_;
};

}  // namespace poolbook::detail
