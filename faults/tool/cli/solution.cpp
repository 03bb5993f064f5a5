#include "workbook/solution.hpp"

#include <memory>

#include "cli/commands.hpp"

namespace poolbook::cli {
namespace {

struct SolutionCommand {
  int step = 0;
  FolderChoice choice;

  int run() const {
    if (!choice.existing().has_solution()) throw NoVerdict("this assignment turns `solution` off");
    const std::string diff =
        workbook::solution_diff(choice.existing().exercise(step), report::Style::for_stdout());
    print(diff.empty() ? "Your file is the same as the reference.\n" : diff);
    return kHolds;
  }
};

void add_solution(Commands& commands) {
  const auto self = std::make_shared<SolutionCommand>();
  CLI::App& command = commands.add("solution", "Show a reference as a diff against your exercise",
                                   "2", [self] { return self->run(); });
  command.add_option("step", self->step, "The step")->required()->check(CLI::Range(1, kSteps));
  self->choice.add_to(command);
}

const Registration kSolution(35, add_solution);

}  // namespace
}  // namespace poolbook::cli
