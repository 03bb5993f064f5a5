/// @file
/// The fast path: where a slot is parked between two loans, without the lock.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>

#include "list.hpp"

namespace poolbook::detail {

/// On most processors. Data that threads pass between them is fastest on few, unshared lines.
inline constexpr std::size_t cache_line = 64;

/// The base of a slot, which has its cache lines to itself.
struct alignas(cache_line) Parkable : Link {};

/// All that a thread remembers, for every pool together. It owns nothing, so a thread may end at
/// any time.
struct Habit {
  std::size_t number = 0;  ///< It picks the thread's lane. Zero until it needs one.
  std::size_t cell = 0;    ///< Where it parked last.
  Link* slot = nullptr;  ///< What it parked there. Only a guess: the slot or its pool may be gone.
};

inline thread_local Habit habit;
inline std::atomic<std::size_t> numbered_threads = 0;

/// A lane of a few cells for each thread. A cell is empty, holds one idle slot, or is shut. A lane
/// fills from cell 0 up and empties from the top down, so one thread sees exact LIFO order.
///
/// Any thread may call take() and park(). The rest is called under the pool's lock. The lanes start
/// shut. Every atomic here is sequentially consistent.
class Lanes {
 public:
  explicit Lanes(std::size_t max_size)
      : depth_(std::min(max_size, most_cells)),
        mask_(std::bit_floor(std::min(max_size, most_lanes)) - 1) {}

  // [fast]
  /// Takes the slot that this thread parked last, or else any other. Null: ask under the lock.
  /// @keeps{exclusive} Only one thread can swap a slot out of its cell, and nobody looks inside a
  /// slot before that.
  [[gnu::always_inline]] Link* take() {
    Link* const slot = habit.slot;
    if (slot && swap(cells_[habit.cell], slot, &empty_)) [[likely]]
      return slot;
    habit.slot = nullptr;
    return open_ ? take_from_any_lane() : nullptr;
  }

  /// Parks a slot where it was, or else on top of this thread's lane. False: use the lock.
  /// @keeps{safe} The swap publishes the object, and is the last touch: the pool may then be gone.
  [[gnu::always_inline]] bool park(Link& slot) {
    if (&slot == habit.slot) [[likely]] {
      if (swap(cells_[habit.cell], &empty_, &slot)) [[likely]]
        return true;
    }
    return open_ && park_on_top(slot);
  }

  /// Passes every parked slot to `keep`. Until open(), each loan and return needs the lock.
  /// @keeps{prompt} One swap both empties and shuts a cell, so no slot can slip in behind it.
  void shut(const auto& keep) {
    if (!open_) return;
    open_ = false;
    for (std::size_t lane = 0; lane <= mask_; ++lane) overwrite(lane, shut_mark, keep);
  }
  // [fast]

  /// Leaves the lanes open, and this thread's empty. Passes what it held to `keep`.
  void open(const auto& keep) {
    if (open_) return overwrite(own_lane(), &empty_, keep);
    for (std::size_t lane = 0; lane <= mask_; ++lane) overwrite(lane, &empty_, keep);
    open_ = true;
  }

 private:
  static constexpr Link* shut_mark = nullptr;
  static constexpr std::size_t most_lanes = 16;
  static constexpr std::size_t most_cells = 4;

  using Cell = std::atomic<Link*>;
  static constexpr std::size_t stride = cache_line / sizeof(Cell);  // from one lane to the next

  static bool swap(Cell& cell, Link* from, Link* to) {
    return cell.compare_exchange_strong(from, to);
  }

  std::size_t own_lane() const {
    if (habit.number == 0) habit.number = ++numbered_threads;
    return habit.number & mask_;
  }

  bool is_slot(const Link* content) const { return content != shut_mark && content != &empty_; }

  /// @keeps{reused} What a sleeping or ended thread has parked is there for everybody.
  [[gnu::noinline]] Link* take_from_any_lane() {
    const std::size_t own = own_lane();
    for (std::size_t step = 0; step <= mask_; ++step) {
      Cell* const cells = &cells_[((own - step) & mask_) * stride];
      for (std::size_t cell = depth_; cell-- > 0;) {
        Link* const slot = cells[cell];
        if (is_slot(slot) && swap(cells[cell], slot, &empty_)) return slot;
      }
    }
    return nullptr;
  }

  [[gnu::noinline]] bool park_on_top(Link& slot) {
    const std::size_t bottom = own_lane() * stride;
    Cell* const cells = &cells_[bottom];
    std::size_t top = depth_;
    while (top > 0 && cells[top - 1] == &empty_) --top;
    if (top == depth_) return false;
    habit.cell = bottom + top;
    habit.slot = &slot;
    return swap(cells[top], &empty_, &slot);
  }

  void overwrite(std::size_t lane, Link* content, const auto& keep) {
    for (std::size_t cell = 0; cell < depth_; ++cell) {
      if (Link* slot = cells_[lane * stride + cell].exchange(content); is_slot(slot)) keep(*slot);
    }
  }

  const std::size_t depth_;
  const std::size_t mask_;
  std::atomic<bool> open_ = false;  // spares a hopeless search; only a cell's own content decides
  // An empty cell holds its address. That is inside a cache line, so no stale guess can equal it.
  Link empty_;
  // A habit from a larger pool may lead to a cell that this one never opens.
  alignas(cache_line) std::array<Cell, most_lanes * stride> cells_{};
};

}  // namespace poolbook::detail
