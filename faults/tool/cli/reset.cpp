#include <fmt/format.h>

#include <memory>

#include "cli/commands.hpp"
#include "report/text.hpp"

namespace poolbook::cli {
namespace {

struct ResetCommand {
  int step = 0;
  FolderChoice choice;

  int run() const {
    const workbook::Folder folder = choice.existing();
    const std::optional<std::filesystem::path> backup = folder.reset(step);
    print(report::printable(folder.exercise(step).path.string() + " is the starter again.\n"));
    if (backup) print(report::printable(fmt::format("Your version is in {}\n", backup->string())));
    return kHolds;
  }
};

void add_reset(Commands& commands) {
  const auto self = std::make_shared<ResetCommand>();
  CLI::App& command = commands.add("reset", "Restore a starter, and keep your version as a backup",
                                   "2", [self] { return self->run(); });
  command.add_option("step", self->step, "The step")->required()->check(CLI::Range(1, kSteps));
  self->choice.add_to(command);
}

const Registration kReset(36, add_reset);

}  // namespace
}  // namespace poolbook::cli
