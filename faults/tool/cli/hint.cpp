#include <fmt/format.h>

#include <memory>

#include "cli/commands.hpp"
#include "report/trace_text.hpp"
#include "workbook/advice.hpp"

namespace poolbook::cli {
namespace {

struct HintCommand {
  FolderOrPool target;
  int level = 1;
  report::Style style = report::Style::for_stdout();

  // Returns whether `file` has a failure to help with.
  bool advise(const PoolFile& file, bool has_solution) const {
    const workbook::Standing standing = assess(workbook::Standing(file));
    if (!standing.problem.empty()) throw NoVerdict(standing.problem);
    const workbook::Goal* const goal = standing.next_failure();
    if (goal == nullptr) return false;
    print(style.strong(workbook::headline(standing, *goal)) + '\n' +
          report::diagnosis_text(goal->failure, style) + workbook::hint_text(*goal, level, style));
    if (level < workbook::kHintLevels) {
      print(fmt::format("\nAdd --level {} for more.\n", level + 1));
    } else if (has_solution) {
      print(fmt::format("\n`{} solution {}` shows the reference.\n", program_name(), file.step));
    }
    return true;
  }

  int run() const {
    announce_first_use();
    if (const std::optional<PoolFile> file = target.file()) {
      if (!advise(*file, false)) print("It passes, so there is no hint.\n");
      return kHolds;
    }
    const workbook::Folder folder = target.folder().existing();
    const int step = target.step;
    for (const Step& tried :
         step != 0 ? first_steps(step).last(1) : first_steps(folder.last_step())) {
      if (step == 0 && !folder.sets(tried.number)) continue;
      if (advise(folder.exercise(tried.number), folder.has_solution())) return kHolds;
    }
    print(step != 0 ? fmt::format("Step {} passes, so there is no hint.\n", step)
                    : "Every step passes, so there is no hint.\n");
    return kHolds;
  }
};

void add_hint(Commands& commands) {
  const auto self = std::make_shared<HintCommand>();
  CLI::App& command =
      commands.add("hint", "Get help with the next failure in your workbook, or in a file",
                   "--level 2", [self] { return self->run(); });
  self->target.add_to(command);
  command
      .add_option("--level", self->level, "1: a question; 2: the idea; 3: the shape of the code")
      ->check(CLI::Range(1, workbook::kHintLevels))
      ->capture_default_str();
  command.add_option("--step", self->target.step, "This step, and not the first that fails")
      ->check(CLI::Range(1, kSteps));
}

const Registration kHint(34, add_hint);

}  // namespace
}  // namespace poolbook::cli
