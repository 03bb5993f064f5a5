/// @file
/// What the interviewer says about a candidate's code.
#pragma once

#include <string>

#include "interview/judge.hpp"
#include "report/text.hpp"

namespace poolbook::interview {

/// Sets the scene of `failure`, and asks what happens. It gives neither the outcome nor the cause.
std::string walk_through_text(const Break& failure);

/// What happened in `failure` and, if the run proves it, why.
std::string schedule_text(const Break& failure, const report::Style& style);

/// Asks for the interface that `judgement` did not find.
std::string request_text(const Judgement& judgement);

/// The reference answer to `topic`, with a line on what it is.
std::string answer_text(const Topic& topic, const report::Style& style);

/// `code`, with each line indented.
std::string indented(std::string_view code);

}  // namespace poolbook::interview
