/// @file
/// A runner's end of the journal. The first break ends the process: nothing runs after the pool has
/// gone wrong, so the checker never has to survive a corrupted pool.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "check/ledger.hpp"
#include "protocol/journal.hpp"

namespace poolbook::check {

/// Writes what a runner finds into its journal, with the places in the pool's code.
class Recorder {
 public:
  /// Records into `journal`.
  explicit Recorder(journal::Journal& journal);
  /// The process's one recorder, for signal handlers and the compiler's hooks.
  static Recorder& current();

  /// The job that this process was started for.
  const journal::Job& job() const { return journal_.job; }
  /// What it has found so far.
  journal::Outcome& outcome() { return journal_.outcome; }
  /// Tells the parent process that this one is not stuck.
  void heartbeat() { journal_.heartbeat.fetch_add(1, std::memory_order_relaxed); }
  /// Says that the pool got somewhere, so it has not been looping so far.
  void made_progress();

  /// The pool's code is mapped at [`begin`, `end`).
  void locate(std::uintptr_t begin, std::uintptr_t end);
  /// Adds `address` to `frames`, if it lies in the pool's code.
  void add_frame(journal::Frames& frames, const void* address) const;
  /// The pool has run a basic block. Counting them finds an endless loop with no timer.
  void step(const void* block);
  /// How many it has run.
  std::uint64_t blocks() const { return blocks_; }

  /// Records `event`, and who holds what afterwards, unless the job is a search.
  void record(const Event& event, std::string_view action, const Ledger& ledger);
  /// Stops recording, or goes on.
  void mute(bool muted) { muted_ = muted; }
  /// The call that was just recorded enters the pool's code.
  void begin_call();
  /// It leaves that code.
  void end_call();

  /// Ends the process with `state`.
  [[noreturn]] void finish(journal::State state);
  /// Ends the process: `event` is a `violation`.
  [[noreturn]] void fail(const Violation& violation, const Event& event);
  /// Ends the process: the running thread breaks `rule` at `frames`, or else where it stands.
  [[noreturn]] void fail(Rule rule, std::string_view detail = {},
                         const journal::Frames* frames = nullptr);
  /// Ends the process without a verdict.
  [[noreturn]] void refuse(std::string_view why);

 private:
  journal::Frames stack() const;
  journal::Frames place_of(const Event& event) const;
  [[noreturn]] void conclude(const Violation& violation, const journal::Frames& frames);

  journal::Journal& journal_;
  std::uintptr_t code_begin_ = 0;
  std::uintptr_t code_end_ = 0;
  bool muted_ = false;
  std::uint64_t blocks_ = 0;
  std::uint64_t blocks_at_progress_ = 0;
  std::array<const void*, 32> recent_blocks_{};
  journal::Frames unseen_start_{};    // of a call that has no entry
  journal::Frames* start_ = nullptr;  // gets the first blocks of a call
  journal::Frames end_{};             // the last blocks of the latest call
};

}  // namespace poolbook::check
