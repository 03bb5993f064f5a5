// `watch` for one file, outside any workbook.
#include <fmt/format.h>

#include "base/terminal.hpp"
#include "workbook/advice.hpp"
#include "workbook/progress.hpp"
#include "workbook/progress_text.hpp"
#include "workbook/watch.hpp"

namespace poolbook::workbook {
namespace {

Screen screen_of(const Standing& standing, const Hints& hints, const report::Style& style) {
  const std::string file = report::printable(standing.file.path.string());
  const Goal* const goal = standing.next_failure();
  Screen screen;
  screen.body =
      !standing.problem.empty() ? report::printable(standing.problem) + '\n'
      : goal != nullptr         ? failure_text(*goal, style) + hints.text(*goal, style)
      : standing.passed()
          ? style.good(fmt::format("{} passes: all {} checks hold.", file, standing.held())) + '\n'
          : fmt::format("Checking {}\n", file);
  screen.status =
      '\n' + effect_text(standing, style) +
      (goal != nullptr ? style.strong("Edit and save: " + headline(standing, *goal)) + '\n' : "");
  screen.keys = style.faint("h hint   q quit") + '\n';
  return screen;
}

}  // namespace

void watch(const PoolFile& file) {
  Terminal terminal;  // first, so that a signal ends the program only after the checks have ended
  Progress progress(file);
  Hints hints;
  for (bool news = true;;) {
    news |= !progress.notice_saves().empty();
    news |= progress.refresh(1);
    const Standing& standing = progress.of(1);
    if (news && (terminal.interactive() || progress.settled()))
      terminal.show(screen_of(standing, hints, report::Style::for_stdout()));
    const std::optional<char> key = progress.next_key(terminal);
    if (key == 'q') return;
    if (key == 'h' && standing.next_failure() != nullptr) hints.more(*standing.next_failure());
    news = key.has_value();
  }
}

}  // namespace poolbook::workbook
