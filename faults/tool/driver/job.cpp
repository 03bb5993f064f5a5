#include "driver/job.hpp"

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>

#include "base/home.hpp"
#include "base/machine.hpp"
#include "driver/cache.hpp"
#include "driver/watchdog.hpp"

namespace poolbook {
namespace {

journal::Journal* map_journal(const MemoryFile& file) {
  constexpr std::size_t kSize = sizeof(journal::Journal);
  void* memory =
      ftruncate(file.descriptor(), kSize) != 0
          ? MAP_FAILED
          : mmap(nullptr, kSize, PROT_READ | PROT_WRITE, MAP_SHARED, file.descriptor(), 0);
  if (memory == MAP_FAILED)
    throw MachineFault(fmt::format("cannot map a journal: {}", std::strerror(errno)));
  return static_cast<journal::Journal*>(memory);
}

}  // namespace

void FinishedJob::Unmap::operator()(journal::Journal* journal) const {
  munmap(journal, sizeof *journal);
}

FinishedJob::FinishedJob(const CompiledPool& pool, const journal::Job& job,
                         const std::stop_token& stop)
    : journal_(map_journal(file_)) {
  journal_->job = job;
  journal_->job.step = pool.file.step;
  if (pool.recognised) journal_->job.habits = pool.recognised->habits;
  for (const std::filesystem::path& source : pool.sources)
    journal_->job.sources.append(source.string() + '\n');
  journal_->outcome.violation.thread = protocol::kNobody;
  Watchdog watchdog(journal_->heartbeat);
  Launch launch{.arguments = {home() / "poolbook-runner", pool.library},
                .stop = stop,
                .journal = file_.descriptor(),
                .interactive = job.debugger};
  if (job.debugger) {
    launch.arguments.insert(launch.arguments.begin(),
                            {"gdb", "-q", "-ex", "set startup-with-shell off", "-ex",
                             "set breakpoint pending on", "-ex", "run", "--args"});
  } else {
    launch.must_die = [&watchdog](pid_t runner) { return watchdog.barks_at(runner); };
  }
  const Exit result = execute(launch);
  if (outcome().state != journal::State::holds && !read_sealed(pool.library)) {
    throw MachineFault("the cache was deleted or damaged while a pool was being checked");
  }
  if (outcome().state != journal::State::running) return;
  if (job.debugger) throw NoVerdict("gdb ended before the run did, so there is no verdict");
  killed_ = watchdog.finding().has_value();
  if (!killed_ && result.killed()) {
    throw MachineFault(fmt::format("the checker's runner was killed ({}); is memory short?",
                                   strsignal(result.status - 128)));
  }
  if (journal_->heartbeat == 0) {
    throw MachineFault(fmt::format("{} did not run (status {})\n{}", launch.arguments[0],
                                   result.status, result.output));
  }
  if (killed_) {
    blame(*watchdog.finding(), "The pool allocates without end: over 400 MiB.");
  } else if (result.status > 128) {
    blame(protocol::Rule::crashes, fmt::format("The pool ends the whole program with a signal: {}.",
                                               strsignal(result.status - 128)));
  } else {
    blame(protocol::Rule::crashes,
          fmt::format("The pool ends the whole program, with status {}.", result.status));
  }
}

void FinishedJob::blame(protocol::Rule rule, const std::string& detail) {
  journal_->outcome.state = journal::State::breaks;
  journal_->outcome.violation.rule = rule;
  journal_->outcome.detail.set(detail);
}

}  // namespace poolbook
