/// @file
/// The eight things that must always be true of a pool.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace poolbook {

/// What a check can find broken. kInvariants says what each means.
enum class Invariant { reused, exclusive, bounded, owned, conserved, clean, prompt, safe };

/// An invariant in words.
struct InvariantInfo {
  Invariant invariant;         ///< Which one.
  std::string_view name;       ///< As in JSON and in `@@keeps` tags.
  std::string_view statement;  ///< What must be true.
};

/// Every invariant, in the order of the enumeration.
inline constexpr std::array<InvariantInfo, 8> kInvariants{{
    {Invariant::reused, "reused", "Nothing is made while a healthy object is there to lend."},
    {Invariant::exclusive, "exclusive",
     "An object has at most one holder, and the pool leaves it alone while it is held."},
    {Invariant::bounded, "bounded",
     "Objects alive, being made or being destroyed never outnumber the cap."},
    {Invariant::owned, "owned", "The pool lends and destroys only objects it made, never null."},
    {Invariant::conserved, "conserved",
     "Every slot comes back, every object is destroyed once, and stats() adds up."},
    {Invariant::clean, "clean",
     "No borrower gets a dead object, or one that carries another borrower's state."},
    {Invariant::prompt, "prompt",
     "Nobody sleeps while it could be served, waits for ever, polls, or misses its timeout."},
    {Invariant::safe, "safe",
     "There is no data race, misuse of memory or of a lock, crash, or exception out of giving "
     "back."},
}};

/// The words for `invariant`.
constexpr const InvariantInfo& about(Invariant invariant) {
  return kInvariants[static_cast<std::size_t>(invariant)];
}

}  // namespace poolbook
