/// @file
/// A runner's end of the journal. The first break ends the process: nothing runs after the pool has
/// gone wrong, so the checker never has to survive a corrupted pool.
#pragma once

#include <cstdint>
#include <string_view>

#include "check/ledger.hpp"
#include "results/journal.hpp"

/// Writes what a runner finds into its journal.
namespace poolbook::check::recorder {

/// Records into `journal` from now on. The pool's code is mapped at [`begin`, `end`).
void attach(journal::Journal& journal, std::uintptr_t begin, std::uintptr_t end);
/// The job that this process was started for.
const journal::Job& job();
/// What it has found so far.
journal::Outcome& outcome();
/// Tells the parent process that this one is not stuck.
void heartbeat();
/// As heartbeat(), for slow work that a counted limit will end anyway. It keeps the suspect.
void keep_alive();
/// Notes who is running, and where, in case the parent has to kill this process before its next
/// heartbeat.
void suspect();

/// Adds `address` to `frames`, if it lies in the pool's code.
void add_frame(journal::Frames& frames, const void* address);
/// The part of this thread's stack that lies in the pool's code.
journal::Frames stack();

/// Whether one more event of this kind would be recorded.
bool has_room_for(journal::Kind kind);
/// Records what the running thread did, and who holds what afterwards. Null if there is no room.
journal::Event* event(journal::Kind kind, std::string_view text, const journal::Frames& frames,
                      const Ledger& ledger);

/// Ends the process with `state`.
[[noreturn]] void finish(journal::State state);
/// Ends the process: `invariant` is broken, by the running thread, where it now stands.
[[noreturn]] void fail(Invariant invariant, std::string_view sentence);
/// Ends the process: `invariant` is broken, by `culprit` at `frames`.
[[noreturn]] void fail(Invariant invariant, std::string_view sentence, std::string_view culprit,
                       const journal::Frames& frames);
/// Ends the process without a verdict.
[[noreturn]] void refuse(std::string_view why);

}  // namespace poolbook::check::recorder
