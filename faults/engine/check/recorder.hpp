/// @file
/// A runner's end of the journal. The first break ends the process: nothing runs after the pool has
/// gone wrong, so the checker never has to survive a corrupted pool.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "check/ledger.hpp"
#include "check/lines.hpp"
#include "check/variables.hpp"

namespace poolbook::check {

/// Writes what a runner finds into its journal. Unless the job is a search, that is every event,
/// every line of the learner's that runs, and every use of a member of the pool.
class Recorder : public sim::Tracer {
 public:
  /// Records into `journal`.
  Recorder(journal::Journal& journal, Lines& lines);

  /// The job that this process was started for.
  const journal::Job& job() const { return journal_.job; }
  /// What it has found so far.
  journal::Outcome& outcome() { return journal_.outcome; }
  /// Whether events are kept.
  bool tracing() const { return job().mode != journal::Mode::search; }
  /// Tells the parent process that this one is not stuck.
  void heartbeat() { journal_.heartbeat.store(++beats_, std::memory_order_relaxed); }

  /// Follows the members of the pool at `address`, or of none.
  void watch(const void* address);
  /// Records `event`, and who holds what afterwards.
  void record(const Event& event, std::string_view text, const Ledger& ledger);
  /// Stops recording the simulator's events for this thread, and perhaps its lines; or goes on.
  void mute(bool muted, bool keeps_lines = false) {
    muted_ = muted ? sim::self() : kNobody;
    keeps_lines_ = keeps_lines;
  }

  void runs() override;
  std::uint32_t touches(std::uintptr_t address, std::size_t size, bool writes) override;

  /// Ends the process with `state`.
  [[noreturn]] void finish(journal::State state);
  /// Ends the process with `violation` or, if there is none, without a verdict. It happened at
  /// `where`, or else where the running thread stands.
  [[noreturn]] void stop(const std::optional<Violation>& violation, std::string_view text,
                         std::optional<journal::Stack> where = {});
  /// Ends the process: the job's replay token names no run of this pool.
  [[noreturn]] void reject_token();
  /// What finds the learner's lines.
  Lines& lines() { return lines_; }

 private:
  struct Touch {
    std::uintptr_t address;
    std::size_t size;
    bool writes;
    ThreadId thread;
    std::size_t entry;
    journal::Stack where;
  };

  journal::Entry* add(Event event, const journal::Stack& where, std::string_view text = {});
  journal::Span keep(std::string_view text);
  journal::Span keep(std::span<const journal::Object> objects);
  const Variable* member_at(std::uintptr_t address) const;
  void notice_changes();
  void describe(const Touch& touch, journal::Access& access) const;

  journal::Journal& journal_;
  Lines& lines_;
  std::uint64_t beats_ = 0;
  ThreadId muted_ = kNobody;
  bool keeps_lines_ = false;
  std::optional<Variables> variables_;
  std::uintptr_t pool_ = 0;
  std::vector<Variable> members_;
  std::vector<Touch> touches_;
  std::optional<Touch> last_write_;  // if the members have not been read since
  journal::Stack last_line_{};
  journal::Span last_objects_{};
};

}  // namespace poolbook::check
