/// @file
/// Turns a runner's events into rows that a person can read, at the pool's own line numbers.
#pragma once

#include <stop_token>
#include <vector>

#include "driver/job.hpp"
#include "protocol/results.hpp"

namespace poolbook {

/// How much of a run a trace shows.
enum class Detail {
  none,   ///< No trace: the verdict and its sentence only.
  story,  ///< What a reader needs.
  full,   ///< Every lock, atomic and hook too.
};

/// What happened in `job`, as rows.
std::vector<Event> trace_of(const CompiledPool& pool, const FinishedJob& job, Detail detail,
                            const std::stop_token& stop);

/// The break that `found` describes, with the rows of `replayed`, which repeated it.
Break break_of(const CompiledPool& pool, const journal::Outcome& found, const FinishedJob& replayed,
               Detail detail, const std::stop_token& stop);

/// Throws NoVerdict if the runner refused to judge, naming the cause and its line.
void require_verdict(const CompiledPool& pool, const FinishedJob& job, const std::stop_token& stop);

}  // namespace poolbook
