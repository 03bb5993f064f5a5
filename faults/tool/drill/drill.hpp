/// @file
/// A drill: a short pool with one planted mistake, or none. Its seed is all there is to it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

/// Find the bug: `poolbook drill`.
namespace poolbook::drill {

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

/// What `drill --json` prints.
std::string json_text(const Drill& drill);

}  // namespace poolbook::drill
