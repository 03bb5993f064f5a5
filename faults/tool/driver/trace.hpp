/// @file
/// Reads a runner's journal into a Record, and that into the break that a user sees.
#pragma once

#include "driver/job.hpp"
#include "protocol/record.hpp"

namespace poolbook {

/// How much of a run a trace shows.
enum class Detail {
  none,   ///< No trace: the verdict and its sentence only.
  story,  ///< What a reader needs.
  full,   ///< Every lock, atomic and hook too.
};

/// What `job` recorded, at the pool's own lines.
protocol::Record record_of(const CompiledPool& pool, const FinishedJob& job);

/// The break that `job` ended in. Its diagnosis may take further runs.
Break break_of(const CompiledPool& pool, const FinishedJob& job, Detail detail,
               const std::stop_token& stop = {});

/// Throws NoVerdict if the runner refused to judge, naming the cause and its line.
void require_verdict(const CompiledPool& pool, const FinishedJob& job);

}  // namespace poolbook
