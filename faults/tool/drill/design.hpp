/// @file
/// Turns a design, which is a file in `designs`, into one pool.
///
/// A design is C++ with these additions. A *coin* has a capital, and the seed tosses it; it varies
/// the pool harmlessly. A *mistake* is in lower case, and is listed in `mistakes.txt`.
///
/// | Written | Meaning |
/// |---|---|
/// | `# text` | A comment on the design. |
/// | `%%use NAME` | The file `parts/NAME.part`, indented as this line is. |
/// | `%%let word a ~ b` | From here on `$word` is one of these, and `$word_` is that as a member. |
/// | `a~b` in backticks | One of these: the same wherever it is written the same. |
/// | `%%if Coin`, `%%else`, `%%end` | Lines for either side of a coin. |
/// | `%%set +Coin -Coin` | These coins are not tossed. |
///
/// A line may end in two slashes, an at sign, and tags:
///
/// | Tag | The line |
/// |---|---|
/// | `+Coin`, `-Coin` | Is there only on that side of the coin. |
/// | `-mistake` | Goes when it is planted. If no line comes, its neighbours are fair answers. |
/// | `+mistake` | Comes with it, and is to blame. The mistake then needs the line's coins. |
/// | `*mistake` | Comes with it, and is a fair answer. |
/// | `!mistake`, `?mistake` | Is there anyway, and is then to blame, or a fair answer. |
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace poolbook::drill {

/// A design with every choice made.
struct Written {
  int step = 0;                 ///< Its `$step`.
  std::string source;           ///< The pool file.
  std::vector<int> blamed;      ///< The lines that hold the planted mistake, or the gap it leaves.
  std::vector<int> fair;        ///< Other lines that a reader who has seen it may name.
  std::set<std::string> sites;  ///< The mistakes for which these coins leave a place.
};

/// The designs' names, in order.
const std::vector<std::string>& designs();

/// Writes `design` with `mistake`, if that is not empty. All else depends on `seed` alone.
Written write(const std::string& design, std::uint64_t seed, const std::string& mistake = {});

}  // namespace poolbook::drill
