/// @file
/// The simulated `<atomic>`.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <type_traits>
#include <utility>

#include "sim/atomic_step.hpp"

namespace poolbook::sim::standard {

using Order = std::memory_order;
inline constexpr Order kSeqCst = std::memory_order_seq_cst;

// What `atomic` and `atomic_ref` share. `Cell` is `T` for the one and `T&` for the other.
template <class T, class Cell>
class BasicAtomic {
 public:
  using value_type = T;
  using difference_type = std::conditional_t<std::is_pointer_v<T>, std::ptrdiff_t, T>;
  static constexpr bool is_always_lock_free = sizeof(T) <= sizeof(void*);

  bool is_lock_free() const noexcept { return is_always_lock_free; }

  T load(Order order = kSeqCst) const noexcept {
    const AtomicStep step(address());
    step.loaded(order);
    return cell();
  }
  operator T() const noexcept { return load(); }

  void store(T value, Order order = kSeqCst) const noexcept {
    const AtomicStep step(address());
    std::swap(cell(), value);  // an old shared_ptr dies later, outside the step
    step.stored(order);
  }

  T exchange(T value, Order order = kSeqCst) const noexcept {
    return update(order, [&](const T&) { return value; });
  }

  bool compare_exchange_strong(T& expected, T value, Order success, Order failure) const noexcept {
    return compare_exchange(expected, value, success, failure, false);
  }
  bool compare_exchange_strong(T& expected, T value, Order order = kSeqCst) const noexcept {
    return compare_exchange(expected, value, order, order, false);
  }
  bool compare_exchange_weak(T& expected, T value, Order success, Order failure) const noexcept {
    return compare_exchange(expected, value, success, failure, true);
  }
  bool compare_exchange_weak(T& expected, T value, Order order = kSeqCst) const noexcept {
    return compare_exchange(expected, value, order, order, true);
  }

  T fetch_add(difference_type n, Order order = kSeqCst) const noexcept {
    return update(order, [&](T old) { return old + n; });
  }
  T fetch_sub(difference_type n, Order order = kSeqCst) const noexcept {
    return update(order, [&](T old) { return old - n; });
  }
  T fetch_and(T bits, Order order = kSeqCst) const noexcept {
    return update(order, [&](T old) { return old & bits; });
  }
  T fetch_or(T bits, Order order = kSeqCst) const noexcept {
    return update(order, [&](T old) { return old | bits; });
  }
  T fetch_xor(T bits, Order order = kSeqCst) const noexcept {
    return update(order, [&](T old) { return old ^ bits; });
  }

  T operator++(int) const noexcept { return fetch_add(1); }
  T operator--(int) const noexcept { return fetch_sub(1); }
  T operator++() const noexcept { return *this += 1; }
  T operator--() const noexcept { return *this -= 1; }
  T operator+=(difference_type n) const noexcept { return static_cast<T>(fetch_add(n) + n); }
  T operator-=(difference_type n) const noexcept { return static_cast<T>(fetch_sub(n) - n); }
  T operator&=(T bits) const noexcept { return static_cast<T>(fetch_and(bits) & bits); }
  T operator|=(T bits) const noexcept { return static_cast<T>(fetch_or(bits) | bits); }
  T operator^=(T bits) const noexcept { return static_cast<T>(fetch_xor(bits) ^ bits); }

  void wait(T old, Order order = kSeqCst) const noexcept {
    while (same(load(order), old)) {
      Condition::Sleeper(AtomicStep::sleepers(), address()).sleep(kNever, false);
    }
  }
  void notify_one() const noexcept { AtomicStep::sleepers().notify_one(address()); }
  void notify_all() const noexcept { AtomicStep::sleepers().notify_all(address()); }

 protected:
  constexpr explicit BasicAtomic(Cell value) : slot_{std::forward<Cell>(value)} {}

 private:
  struct Slot {  // because a reference cannot itself be mutable
    Cell value;
  };

  T& cell() const { return slot_.value; }
  const void* address() const { return std::addressof(cell()); }

  static bool same(const T& a, const T& b) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      return std::memcmp(std::addressof(a), std::addressof(b), sizeof(T)) == 0;  // NOLINT
    } else {
      return !a.owner_before(b) && !b.owner_before(a);
    }
  }

  T update(Order order, const auto& change) const {
    const AtomicStep step(address());
    T old = std::exchange(cell(), static_cast<T>(change(cell())));
    step.updated(order, !same(old, cell()));
    return old;
  }

  bool compare_exchange(T& expected, T& value, Order success, Order failure, bool weak) const {
    const AtomicStep step(address());
    if (!same(cell(), expected) || (weak && fails_spuriously())) {
      expected = cell();
      step.loaded(failure);
      return false;
    }
    std::swap(cell(), value);
    step.updated(success, !same(cell(), value));
    return true;
  }

  mutable Slot slot_;
};

template <class T>
struct atomic : BasicAtomic<T, T> {
  constexpr atomic() noexcept : atomic(T()) {}
  constexpr atomic(T value) noexcept : BasicAtomic<T, T>(std::move(value)) {}
  atomic(const atomic&) = delete;
  atomic& operator=(const atomic&) = delete;

  T operator=(T value) noexcept {
    this->store(value);
    return value;
  }
};

template <class T>
struct atomic_ref : BasicAtomic<T, T&> {
  static constexpr std::size_t required_alignment = alignof(T);

  explicit atomic_ref(T& value) : BasicAtomic<T, T&>(value) {}

  T operator=(T value) const noexcept {
    this->store(value);
    return value;
  }
};

class atomic_flag {
 public:
  constexpr atomic_flag(bool set = false) noexcept : set_(set) {}  // for ATOMIC_FLAG_INIT

  bool test(Order order = kSeqCst) const noexcept { return set_.load(order); }
  bool test_and_set(Order order = kSeqCst) noexcept { return set_.exchange(true, order); }
  void clear(Order order = kSeqCst) noexcept { set_.store(false, order); }
  void wait(bool old, Order order = kSeqCst) const noexcept { set_.wait(old, order); }
  void notify_one() noexcept { set_.notify_one(); }
  void notify_all() noexcept { set_.notify_all(); }

 private:
  atomic<bool> set_;
};

// Exists, and so is initialised at start-up, only in a program that calls the function below.
template <class>
inline const bool kFences = AtomicStep::expect_fences();

template <class Used = void>
void atomic_thread_fence(Order) noexcept {
  if (kFences<Used>) note({Kind::fences});
}

}  // namespace poolbook::sim::standard
