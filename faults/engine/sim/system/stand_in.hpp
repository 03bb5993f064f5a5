/// @file
/// Every function that the code under test calls is simulated, known to be harmless, or refused.
/// The files in this folder hold the stand-ins, by the names under which a library imports them.
#pragma once

#include <ctime>
#include <initializer_list>
#include <string>
#include <string_view>

#include "sim/engine.hpp"

namespace poolbook::sim {

/// A function of the simulator that takes the place of one of the system's.
struct StandIn {
  /// `replacement`, a function or a lambda that captures nothing, stands in for `symbol`.
  template <class Function>
  StandIn(std::string symbol, Function replacement, bool tries = false)
      : name(std::move(symbol)),
        function(reinterpret_cast<const void*>(+replacement)),
        tries_lock(tries) {}

  std::string name;            ///< As the linker knows it.
  const void* function;        ///< What is called instead.
  bool tries_lock;             ///< Whether it can see that a lock is taken, and go on.
  bool about_threads = false;  ///< Whether even trusted code needs it.
};

/// Adds stand-ins when the program starts.
struct StandIns {
  /// Adds `some`.
  StandIns(std::initializer_list<StandIn> some, bool about_threads = false);
};

/// For StandIns.
inline constexpr bool kAboutThreads = true;

/// The stand-in for `symbol`, or null.
const StandIn* find_stand_in(std::string_view symbol);
/// Whether the function with this plain name neither waits, nor orders threads, nor reaches
/// outside.
bool is_harmless(const std::string& name);
/// Whether `address` lies in the code of some library.
bool is_function(const void* address);

/// The moment at which `clock` shows `time`.
Duration moment_of(clockid_t clock, const timespec& time);
/// Whether the system accepts `time`.
inline bool well_formed(const timespec& time) {
  return time.tv_nsec >= 0 && time.tv_nsec < 1'000'000'000;
}

}  // namespace poolbook::sim
