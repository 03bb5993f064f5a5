/// @file
/// The simulated `<thread>`: ids and sleeps. Code under test may not start a thread of its own.
#pragma once

#include <compare>
#include <cstddef>
#include <functional>
#include <ostream>
#include <type_traits>
#include <utility>

#include "sim/engine.hpp"
#include "sim/standard/chrono.hpp"

namespace poolbook::sim::standard {

class thread {
 public:
  struct id {
    ThreadId number = kNobody;

    auto operator<=>(const id&) const = default;
    friend std::ostream& operator<<(std::ostream& out, id which) { return out << which.number; }
  };

  thread() = default;
  thread(thread&&) = default;
  thread& operator=(thread&&) = default;

  template <class Function, class... Arguments>
    requires(!std::is_same_v<std::remove_cvref_t<Function>, thread>)
  explicit thread(Function&&, Arguments&&...) {  // NOLINT(bugprone-forwarding-reference-overload)
    stop(Trouble::unsupported, "a std::thread of its own");
  }

  bool joinable() const noexcept { return false; }
  void join() {}
  void detach() {}
  void swap(thread&) noexcept {}
  id get_id() const noexcept { return {}; }
  static unsigned hardware_concurrency() noexcept { return 4; }
};

namespace this_thread {

inline thread::id get_id() noexcept { return {self()}; }
inline void yield() noexcept { sim::yield(); }

inline void sleep_for(WideDuration time) {
  note({Kind::sleeps});
  sim::sleep_until(deadline_in(time));
}

void sleep_until(const auto& moment) {
  note({Kind::sleeps});
  sim::sleep_until(deadline_at(moment));
}

}  // namespace this_thread
}  // namespace poolbook::sim::standard

template <>
struct std::hash<poolbook::sim::standard::thread::id> {
  std::size_t operator()(poolbook::sim::standard::thread::id which) const noexcept {
    return static_cast<std::size_t>(which.number);
  }
};
