/// @file
/// One runner process, from its start to its outcome.
#pragma once

#include <memory>
#include <stop_token>
#include <string>

#include "base/process.hpp"
#include "driver/compile.hpp"
#include "protocol/journal.hpp"

namespace poolbook {

/// A job that has been done. However the runner died, its outcome is no longer `running`.
class FinishedJob {
 public:
  /// Has a runner do `job` with `pool`. Throws Cancelled, or MachineFault if the runner does not
  /// start or is killed from outside.
  FinishedJob(const CompiledPool& pool, const journal::Job& job, const std::stop_token& stop);

  /// What it found.
  const journal::Outcome& outcome() const { return journal_->outcome; }
  /// All that it wrote.
  const journal::Journal& journal() const { return *journal_; }
  /// Whether the watchdog had to kill it.
  bool killed() const { return killed_; }

 private:
  struct Unmap {
    void operator()(journal::Journal* journal) const;
  };

  void blame(protocol::Rule rule, const std::string& detail);

  MemoryFile file_;
  std::unique_ptr<journal::Journal, Unmap> journal_;
  bool killed_ = false;
};

}  // namespace poolbook
