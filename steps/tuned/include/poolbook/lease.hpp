/// @file
/// One loan from the tuned pool.
#pragma once

#include <utility>

#include "detail/core.hpp"
#include "detail/loans.hpp"

namespace poolbook {

template <class T>
class Pool;

/// One loan. It holds the object until it gives it back, and is empty afterwards.
///
/// A lease may move to another thread, and may outlive its pool: the object is then destroyed on
/// return. Two threads must not use one lease at once.
template <class T>
class Lease {
 public:
  /// An empty lease.
  Lease() = default;

  /// Takes over the loan, and leaves `other` empty.
  Lease(Lease&& other) noexcept : core_(other.core_), slot_(std::exchange(other.slot_, nullptr)) {}

  /// Gives back this loan, then takes over the other.
  Lease& operator=(Lease&& other) noexcept {
    if (this == &other) return *this;
    release();
    core_ = other.core_;
    slot_ = std::exchange(other.slot_, nullptr);
    return *this;
  }

  /// Gives back.
  [[gnu::always_inline]] ~Lease() { release(); }

  /// Whether the lease holds an object.
  explicit operator bool() const noexcept { return slot_ != nullptr; }

  /// The object. The lease must not be empty.
  T& operator*() const { return *slot_->object; }
  /// The object. The lease must not be empty.
  T* operator->() const { return slot_->object.get(); }

  /// Gives back early. Does nothing if the lease is empty.
  [[gnu::always_inline]] void release() noexcept {
    if (slot_) detail::give_back(*core_, *std::exchange(slot_, nullptr));
  }

  /// Destroys the object without a reset, and frees its slot. Does nothing if the lease is empty.
  void discard() noexcept {
    if (slot_) core_->retire(*std::exchange(slot_, nullptr), detail::Verdict::unwanted);
  }

 private:
  friend Pool<T>;
  Lease(detail::Core<T>* core, detail::Slot<T>* slot) : core_(core), slot_(slot) {}

  detail::Core<T>* core_ = nullptr;
  detail::Slot<T>* slot_ = nullptr;
};

}  // namespace poolbook
