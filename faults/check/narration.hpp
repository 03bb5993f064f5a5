/// @file
/// Adds a row to the trace, at no cost while nobody records one.
#pragma once

#include <fmt/core.h>

#include <utility>

#include "sim/engine.hpp"

namespace poolbook::check {

/// Reports what the running thread just did.
template <class... Arguments>
void tell(sim::Weight weight, fmt::format_string<Arguments...> text, Arguments&&... arguments) {
  if (sim::tracing()) sim::note(weight, fmt::format(text, std::forward<Arguments>(arguments)...));
}

/// Reports something that belongs in even the shortest trace.
template <class... Arguments>
void tell(fmt::format_string<Arguments...> text, Arguments&&... arguments) {
  tell(sim::Weight::story, text, std::forward<Arguments>(arguments)...);
}

}  // namespace poolbook::check
