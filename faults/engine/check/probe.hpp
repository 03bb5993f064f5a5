/// @file
/// The object that the checker puts in a pool.
#pragma once

#include <cstddef>

/// Runs the backend's destroy hook.
extern "C" void poolbook_destroy_probe(const void* probe);

namespace poolbook::check {

/// The `T` of `Pool<T>`. It knows nothing: all that is known about it is in the Ledger.
///
/// No two probes of one run share an address, so a pointer to a destroyed one is still recognised.
/// Their addresses are the same in every run, so a pool may sort or hash them.
class Probe final {
 public:
  /// The most probes that one run can make.
  static constexpr std::size_t kMost = 4096;

  /// Makes the probe with this number, from 1 to kMost.
  static Probe* make(int number);
  /// The number of the probe at `address`, or else protocol::kNull or protocol::kStranger.
  static int number_of(const Probe* address);
  /// Has number_of() take `address`, where the pool keeps an object of its own, for `number`.
  static void alias(const void* address, int number);
  /// Undoes every alias().
  static void forget_aliases();
  /// The address of the probe with this number. It stands for its alias in the check for races.
  static const void* place_of(int number);

  Probe(const Probe&) = delete;
  Probe& operator=(const Probe&) = delete;
  ~Probe() { poolbook_destroy_probe(this); }
  /// Frees nothing.
  static void operator delete(void* /*address*/) {}  // NOLINT(misc-new-delete-overloads)

  /// Like two connections to one server, all probes are equal. Only its address tells one apart.
  bool operator==(const Probe& /*other*/) const { return true; }

 private:
  Probe() = default;

  alignas(16) char payload_[16] = {};
  static_assert(sizeof payload_ == 16);  // GCC 11 has no [[maybe_unused]] for a member
};

}  // namespace poolbook::check
