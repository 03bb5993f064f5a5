#include <fmt/format.h>

#include <memory>

#include "cli/commands.hpp"
#include "report/text.hpp"

namespace poolbook::cli {
namespace {

struct StartCommand {
  int step = 0;
  std::string from;
  FolderChoice choice;

  int run() const {
    const workbook::Folder folder = choice.existing();
    const std::string earlier = from.empty() ? folder.exercise(step - 1).path.string() : from;
    const std::optional<std::filesystem::path> backup = folder.start(step, earlier);
    print(report::printable(fmt::format("{} is now a copy of {}, under the new task.\n",
                                        folder.exercise(step).path.string(), earlier)));
    if (backup) print(report::printable(fmt::format("What it held is in {}\n", backup->string())));
    return kHolds;
  }
};

void add_start(Commands& commands) {
  const auto self = std::make_shared<StartCommand>();
  CLI::App& command = commands.add("start", "Begin a step from your own file of the step before",
                                   "3", [self] { return self->run(); });
  command.add_option("step", self->step, "The step")->required()->check(CLI::Range(2, kSteps));
  self->choice.add_to(command);
  command.add_option("--from", self->from, "That file, if it is not in this workbook");
}

const Registration kStart(36, add_start);

}  // namespace
}  // namespace poolbook::cli
