/// @file
/// A drill: a short pool with one planted mistake, or none. Its seed is all there is to it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

/// Find the bug: `poolbook drill`.
namespace poolbook::drill {

/// The first step that has drills: the one before has no lock to get wrong.
inline constexpr int kFirstStep = 2;

/// The steps that have drills, in order.
std::vector<int> all_steps();

/// A seed from the system's source of chance.
std::uint64_t random_seed();

/// One entry of `mistakes.txt`.
struct Mistake {
  std::string name;      ///< As in the designs' tags.
  std::string cause;     ///< Its kind, such as "no-notify".
  std::string fault;     ///< A fault that it breaks, and that its drills' steps require.
  std::string sentence;  ///< What is wrong.
};

/// Every mistake that may be planted.
const std::vector<Mistake>& mistakes();

/// A mistake, as planted.
struct Bug : Mistake {
  std::vector<int> lines;  ///< One to three, from 1: where it is, or what borders the gap.
  std::vector<int> fair;   ///< Other lines that a reader who has seen it may name.

  /// Whether naming `line` finds it.
  bool is_at(int line) const;
};

/// One pool to read.
struct Drill {
  std::uint64_t seed = 0;  ///< What it was made from.
  std::string design;      ///< Such as "ring".
  int step = 0;            ///< Its interface, and what it must survive: 2, 3 or 4.
  std::string source;      ///< The pool file.
  std::string mended;      ///< The same without the mistake.
  std::optional<Bug> bug;  ///< Empty in about one drill of five.
};

/// The drill of `seed`. It runs no compiler, and takes a few milliseconds.
Drill generate(std::uint64_t seed);

/// The first drill from `seed` on that is `wanted`. There must be one.
Drill first_drill(std::uint64_t seed, const std::function<bool(const Drill&)>& wanted);

/// The first seed from `seed` on whose mistake has `cause`, if it has a mistake and a place for
/// such a one. It writes no pool, so it is quick. `cause` must be that of one of the mistakes().
std::uint64_t first_seed_favouring(std::uint64_t seed, const std::string& cause);

/// What a drill of `step` has to put up with, for its reader.
std::string brief(int step);

/// What `drill --json` prints.
std::string json_text(const Drill& drill);

}  // namespace poolbook::drill
