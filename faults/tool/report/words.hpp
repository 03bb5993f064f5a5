/// @file
/// The one place where events, violations and the scheduler's options become English.
#pragma once

#include <string>
#include <string_view>

#include "protocol/recognised.hpp"
#include "protocol/violation.hpp"

namespace poolbook::report {

/// "main", "A", "B", and so on. Empty for nobody.
std::string thread_name(protocol::ThreadId thread);

/// "make", "the destructor".
std::string hook_name(protocol::Hook hook);

/// What a thread did, without its name: "releases #1". `text` is what was recorded with the event.
std::string event_text(const protocol::Event& event, std::string_view text = {});

/// How an invariant broke, as a sentence. `detail` is what was recorded with the violation.
std::string violation_text(const protocol::Violation& violation, std::string_view detail = {});

/// `text`, from one of the functions above, with the names that `pool` has for its calls. Where it
/// has several for one job, the usual name stands for them all.
std::string in_own_names(std::string text, const Recognised& pool);

/// What the scheduler may do next: "B wakes without a notify".
std::string option_text(protocol::Move move, protocol::ThreadId thread, std::string_view label);

}  // namespace poolbook::report
