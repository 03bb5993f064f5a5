/// @file
/// How a file in faults/scenarios describes its fault. Adding a fault is adding such a file.
#pragma once

#include <concepts>
#include <string_view>
#include <utility>
#include <vector>

#include "check/execution.hpp"
#include "protocol/fault.hpp"

namespace poolbook::check {

/// One caller of a story.
struct Role {
  /// A caller that starts at once.
  template <std::invocable<Caller&> Script>
  Role(Script what) : script(std::move(what)) {}
  /// A caller that starts after `time`.
  Role(Duration time, Caller::Script what) : delay(time), script(std::move(what)) {}

  Duration delay{0};      ///< When it starts.
  Caller::Script script;  ///< What it does.
};

/// The commonest script: borrows, holds the object for `time`, and gives it back.
inline Caller::Script uses(Duration time = {}, std::chrono::milliseconds timeout = kPatient) {
  return [=](Caller& caller) { caller.use(time, timeout); };
}

/// Something that may happen to a pool, of which every schedule is tried. Small ones find more, so
/// keep each to the fewest callers and the lowest cap that can show its bug.
struct Story {
  std::string_view text;      ///< What happens, in a sentence.
  Capabilities needs = kCap;  ///< What a pool must offer. Few stories suit one with no cap.
  Setting setting = {};       ///< The cap, and other conditions.
  std::vector<Role> callers;  ///< A, B, C and so on.
};

/// A fault and the stories that inject it. Defining one adds it to the catalogue. If a pool can be
/// put through none of the stories, the fault cannot happen to it.
struct Fault {
  /// `all` go simplest first, because the first break is the one that is shown. Each of them
  /// `needs` this too.
  Fault(FaultInfo words, std::vector<Story> all, Capabilities needs = kAnyPool)
      : info(std::move(words)), stories(std::move(all)) {
    for (Story& story : stories) story.needs |= needs;
    catalogue().push_back(this);
  }
  Fault(const Fault&) = delete;
  Fault& operator=(const Fault&) = delete;

  /// Every fault that has been defined.
  static std::vector<const Fault*>& catalogue() {
    static std::vector<const Fault*> faults;
    return faults;
  }
  /// Prints the definition of all_faults() as C++. The build compiles that into the tool.
  static void print_catalogue();

  FaultInfo info;              ///< The words.
  std::vector<Story> stories;  ///< The stories.
};

}  // namespace poolbook::check

#include "check/older_names.hpp"

/// Where scenarios are written, with Caller, Hook, Failure and `10ms` in scope.
namespace poolbook::scenarios {
using namespace check;
using namespace std::chrono_literals;
}  // namespace poolbook::scenarios
