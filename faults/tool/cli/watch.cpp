#include "workbook/watch.hpp"

#include <memory>

#include "cli/commands.hpp"

namespace poolbook::cli {
namespace {

struct WatchCommand {
  FolderOrPool target;

  int run() const {
    if (const std::optional<PoolFile> file = target.file()) {
      workbook::watch(*file);
      return kHolds;
    }
    const FolderChoice choice = target.folder();
    const bool fresh = choice.path.empty() && !workbook::is_workbook(choice.folder().path());
    if (fresh) choice.folder().fill(kSteps);
    const workbook::Folder folder = choice.existing();
    folder.note_home();
    workbook::watch(folder, target.step, program_name());
    return kHolds;
  }
};

void add_watch(Commands& commands) {
  const auto self = std::make_shared<WatchCommand>();
  CLI::App& command =
      commands.add("watch", "Do the exercises: every save shows the next failure to mend", "",
                   [self] { return self->run(); });
  self->target.add_to(command);
  command
      .add_option("--step", self->target.step, "The step to start at, or that the file must pass")
      ->check(CLI::Range(1, kSteps));
}

const Registration kWatch(33, add_watch);

}  // namespace
}  // namespace poolbook::cli
