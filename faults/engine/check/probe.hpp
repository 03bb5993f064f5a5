/// @file
/// The object that the checker puts in a pool.
#pragma once

#include <cstddef>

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

  Probe(const Probe&) = delete;
  Probe& operator=(const Probe&) = delete;
  /// Runs the backend's destroy hook.
  ~Probe();
  /// Frees nothing.
  static void operator delete(void* address);  // NOLINT(misc-new-delete-overloads)

  /// Writes to the probe, so that two threads that use it with nothing in between show as a race.
  void touch() const;

 private:
  Probe() = default;

  alignas(16) char payload_[16] = {};
};

}  // namespace poolbook::check
