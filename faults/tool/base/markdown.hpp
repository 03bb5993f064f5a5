/// @file
/// Reads the Markdown of the lessons and pages, for the terminal and for the book alike.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

/// The few constructs that poolbook treats specially. Doxygen and a git host render the rest.
namespace poolbook::markdown {

/// Opens a copy of a directive's result, which only a git host shows.
inline constexpr std::string_view kCopyStart = "<!-- copy: the docs-copies target writes it -->";
/// Closes it.
inline constexpr std::string_view kCopyEnd = "<!-- end of copy -->";

/// What a line is. A directive is `<!-- book: DIRECTIVE -->`; a fold is a `details` tag.
enum class Kind { blank, fence, code, directive, copy, fold, heading, table, prose };

/// One line.
struct Line {
  Kind kind;                 ///< What it is.
  std::string text;          ///< All of it.
  std::string content = {};  ///< A directive, a heading's words, or a fold's summary.
};

/// Classifies `lines`.
std::vector<Line> read(const std::vector<std::string>& lines);

/// A code span, whose `target` is empty, or a link or an image.
struct Span {
  std::string text;    ///< All of it, as written.
  std::string label;   ///< The code, or what stands in the brackets.
  std::string target;  ///< Without its anchor.
  std::string anchor;  ///< With its `#`.
};

/// `prose`, with each span replaced by what `rewrite` makes of it.
std::string with_spans(std::string prose, const std::function<std::string(const Span&)>& rewrite);

}  // namespace poolbook::markdown
