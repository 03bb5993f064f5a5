/// @file
/// Where every object is, and the idle order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <source_location>

#include "../options.hpp"
#include "list.hpp"

namespace poolbook::detail {

enum class SlotState {
  vacant,  ///< Free, and without an object.
  idle,    ///< Free, and its object is ready to lend.
  lent,    ///< Taken by a caller.
  tended,  ///< Taken by upkeep or by close().
};

/// What leak detection knows about a lent slot.
struct Loan {
  std::source_location where;
  TimePoint since;
  bool reported = false;
};

/// On most processors. Data that threads pass between them is fastest on few, unshared lines.
inline constexpr std::size_t cache_line = 64;

/// The right to one object.
template <class T>
struct alignas(cache_line) Slot : Link {
  // The lock always guards these.
  SlotState state = SlotState::vacant;
  std::uint64_t instant_loans = 0;  // loans with no wait; a pool-wide count would cost a cache line
  Slot* colder = nullptr;           // while tended: its neighbour when it left the idle list
  std::optional<TimePoint> made_at;
  Loan loan;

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
  std::size_t taken() const { return all_.size() - idle_.size() - vacant_.size(); }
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
    if (vacant_.empty()) vacant_.push_back(all_.emplace_back());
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
    vacant_.push_back(slot);
    slot.state = SlotState::vacant;
  }

 private:
  static Slot<T>& take(List<Slot<T>>& from, Slot<T>& slot, SlotState state) {
    from.remove(slot);
    slot.state = state;
    return slot;
  }

  List<Slot<T>> idle_;  // from cold to warm
  List<Slot<T>> vacant_;
  std::deque<Slot<T>> all_;
  const IdleOrder order_;
};

}  // namespace poolbook::detail
