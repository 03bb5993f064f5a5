#include <fmt/format.h>

#include <memory>

#include "cli/commands.hpp"
#include "workbook/advice.hpp"

namespace poolbook::cli {
namespace {

struct HintCommand {
  FolderChoice choice;
  int step = 0;
  int level = 1;
  report::Style style = report::Style::for_stdout();

  void advise(const workbook::Standing& standing, const workbook::Goal& goal) const {
    print(style.strong(workbook::headline(standing, goal)) + '\n' +
          report::wrap(goal.failure.sentence) +
          workbook::hint_text(goal, standing.file.step, level, style));
    if (level == workbook::kHintLevels && !choice.folder().has_solution()) return;
    print(level < workbook::kHintLevels ? fmt::format("\nAdd --level {} for more.\n", level + 1)
                                        : fmt::format("\n`{} solution {}` shows the reference.\n",
                                                      program_name(), standing.file.step));
  }

  int run() const {
    const workbook::Folder folder = choice.existing();
    announce_first_use();
    for (const Step& tried :
         step != 0 ? first_steps(step).last(1) : first_steps(folder.last_step())) {
      if (step == 0 && !folder.sets(tried.number)) continue;
      const workbook::Standing standing = assess(workbook::Standing(folder.exercise(tried.number)));
      if (!standing.problem.empty()) throw NoVerdict(standing.problem);
      if (const workbook::Goal* goal = standing.next_failure()) {
        advise(standing, *goal);
        return kHolds;
      }
    }
    print(step != 0 ? fmt::format("Step {} passes, so there is no hint.\n", step)
                    : "Every step passes, so there is no hint.\n");
    return kHolds;
  }
};

void add_hint(Commands& commands) {
  const auto self = std::make_shared<HintCommand>();
  CLI::App& command = commands.add("hint", "Get help with the next failure in your workbook",
                                   "--level 2", [self] { return self->run(); });
  self->choice.add_to(command);
  command
      .add_option("--level", self->level, "1: a question; 2: the idea; 3: the shape of the code")
      ->check(CLI::Range(1, workbook::kHintLevels))
      ->capture_default_str();
  command.add_option("--step", self->step, "This step, and not the first that fails")
      ->check(CLI::Range(1, kSteps));
}

const Registration kHint(34, add_hint);

}  // namespace
}  // namespace poolbook::cli
