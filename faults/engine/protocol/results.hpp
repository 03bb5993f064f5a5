/// @file
/// What checking a pool finds out.
#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/recognised.hpp"
#include "protocol/violation.hpp"

namespace poolbook {

/// The answer to one check. `holds` means that no break was found within the search's bound.
enum class Verdict { holds, breaks, cannot_happen };

/// A line of the pool's source.
struct Location {
  std::string file;    ///< Relative to the pool file's folder. Empty outside the pool.
  int line = 0;        ///< From 1; 0 if there is no file.
  std::string source;  ///< The line's text, without its indentation.
};

/// One living object at one moment.
struct ObjectState {
  int number = 0;  ///< Objects are numbered from 1, as they are made.
  /// making, idle, held, leaked, lost, returning, resetting, hook or destroying.
  std::string place;
  std::string holder;    ///< Who has it, unless it is idle.
  bool dirty = false;    ///< It carries a borrower's state.
  bool dead = false;     ///< It no longer works.
  bool foreign = false;  ///< Another pool made it.
};

/// A member of the pool, and the value that it has been given.
struct Variable {
  std::string name;          ///< As in the source, with the way to it: `state_->total`.
  std::string value;         ///< "3", "true", "size 2" or "#1".
  std::vector<int> objects;  ///< For a short list of nothing but objects: their numbers.

  bool operator==(const Variable&) const = default;  ///< Field by field.
};

/// One row of a trace.
struct Event {
  std::string thread;                    ///< "A", "B", ..., or "main", which owns the pool.
  std::string text;                      ///< What it did.
  Location where;                        ///< Where in the pool.
  std::chrono::nanoseconds time{0};      ///< When, in virtual time.
  std::vector<ObjectState> objects;      ///< Who holds what afterwards.
  protocol::Event what = {};             ///< What it did, as data. A break's own row has none.
  std::vector<Variable> variables = {};  ///< The members that it changed.
};

/// Why a run broke, as far as it proves that.
struct Diagnosis {
  std::string cause = "unknown";     ///< The mistake, such as "no-notify".
  std::string sentence = {};         ///< What to tell the learner first.
  std::vector<Location> lines = {};  ///< Where to look: at most three lines of one file.
  /// A question, the idea, the shape of the code. Empty if the run shows nothing to hint at.
  std::array<std::string_view, 3> hints = {};
};

/// One run that breaks an invariant.
struct Break {
  Invariant invariant = Invariant::safe;  ///< The first one seen to break.
  std::string sentence;                   ///< How it broke.
  std::string story;                      ///< What the run was about.
  std::size_t cap = 0;                    ///< The pool's cap in the run.
  std::string replay;                     ///< The token that repeats the run.
  std::vector<Event> trace;               ///< The run. Its last row is the break.
  protocol::Violation violation = {};     ///< How it broke, as data.
  bool capped =
      true;  ///< Whether the pool was told the cap. If not, it is what the backend allows.
  Diagnosis diagnosis = {};  ///< Why. It needs a trace.
};

/// How much of a fault's stories was searched.
enum class Search {
  complete,   ///< Every schedule; or up to a break, which leaves nothing open.
  bounded,    ///< Every schedule within the bound.
  cut_short,  ///< Less than that.
};

/// How a pool stood up to one fault.
struct Check {
  std::string fault;                 ///< The fault's name.
  bool required = false;             ///< Whether the step must survive it.
  Verdict verdict = Verdict::holds;  ///< The answer.
  std::uint64_t schedules = 0;       ///< How many schedules were run.
  int bound = 0;  ///< Every schedule with at most this many disturbances was run; -1 if none were.
  bool cut_short = false;            ///< The search stopped before the bound that was asked for.
  Break failure;                     ///< If it breaks.
  Search search = Search::complete;  ///< What `holds` covers.
};

/// A weakness that the contract leaves open. It changes no verdict.
struct Advice {
  std::string name;     ///< Such as "wall-clock".
  std::string message;  ///< What goes wrong, and what to do about it.
  Location where;       ///< Where it shows.
  Break run;            ///< The run that shows it.
};

/// How a pool stood up to one property test.
struct Property {
  std::string name;                  ///< The property's name.
  Verdict verdict = Verdict::holds;  ///< The answer.
  std::uint64_t cases = 0;           ///< How many generated cases were run, shrinking aside.
  std::uint64_t seed = 0;            ///< What they were generated from.
  std::string counterexample;        ///< If it breaks: the shrunk case.
  Break failure;                     ///< If it breaks.
};

/// Everything about one pool.
struct Report {
  int step = 0;                               ///< The step it was checked as.
  std::vector<Check> checks;                  ///< In the matrix's order.
  std::vector<Property> properties;           ///< All are required.
  std::vector<Advice> advice = {};            ///< Only for a pool that passes.
  std::vector<std::string> warnings = {};     ///< The compiler's.
  std::optional<Recognised> recognised = {};  ///< For a pool in its own shape, whose step is 0.

  /// Whether no required check and no property breaks.
  bool passed() const {
    for (const Check& check : checks) {
      if (check.required && check.verdict == Verdict::breaks) return false;
    }
    for (const Property& property : properties) {
      if (property.verdict == Verdict::breaks) return false;
    }
    return true;
  }
};

/// One change to a reference.
struct Edit {
  int line = 0;                    ///< Where `right` starts in the reference.
  std::vector<std::string> right;  ///< The reference's lines.
  std::vector<std::string> wrong;  ///< What takes their place.
};

/// A reference with one fix undone. Read backwards, its edits are the fix.
struct Pitfall {
  std::string name;                       ///< Its file's name.
  int step = 0;                           ///< The reference that it is made from.
  std::string file;                       ///< The header that it edits; `pool.hpp` by default.
  std::string fault;                      ///< The fault that must break it.
  Invariant invariant = Invariant::safe;  ///< The invariant that must be seen to break.
  std::string mistake;                    ///< What is wrong, in a few words.
  std::vector<Edit> edits;                ///< From the top down.
};

/// A pitfall, and how it fares against the fault that it is for.
struct NearMiss {
  std::string name;     ///< The pitfall's name.
  std::string mistake;  ///< What was undone, in a few words.
  int step = 0;         ///< The reference that it was made from.
  Check check;          ///< Measured.
};

/// Which step fixes which fault.
struct Matrix {
  std::vector<Report> pools;  ///< The references, steps 1 to 4.
  /// The "before" of each headline fault that breaks no reference.
  std::vector<NearMiss> near_misses;
};

/// Thrown when there can be no verdict. The message names the cause. The program exits with 2.
class NoVerdict : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// There is no verdict until the user says more about a pool in its own shape. The message asks.
class Question : public NoVerdict {
 public:
  using NoVerdict::NoVerdict;
};

/// There is no verdict because the pool lacks part of the step's interface.
class Misfit : public NoVerdict {
 public:
  using NoVerdict::NoVerdict;
};

}  // namespace poolbook
