#include <fmt/format.h>
#include <fmt/ranges.h>

#include <memory>

#include "cli/commands.hpp"
#include "report/text.hpp"

namespace poolbook::cli {
namespace {

struct InitCommand {
  FolderChoice choice;
  int through = kSteps;

  int run() const {
    const workbook::Folder folder = choice.folder();
    const auto [added, kept] = folder.fill(through);
    if (!added.empty()) {
      print(report::wrap(
          fmt::format("Added to {}: {}", folder.path().string(), fmt::join(added, ", "))));
    }
    if (!kept.empty())
      print(report::wrap(fmt::format("Kept as they were: {}", fmt::join(kept, ", "))));
    print(fmt::format("Start with: {} watch{}\n", program_name(),
                      choice.path.empty() ? "" : " " + report::shell_word(choice.path)));
    return kHolds;
  }
};

void add_init(Commands& commands) {
  const auto self = std::make_shared<InitCommand>();
  CLI::App& command = commands.add("init", "Make a workbook folder, or add what one lacks",
                                   "homework --through 2", [self] { return self->run(); });
  self->choice.add_to(command);
  command
      .add_option("--through", self->through,
                  "The last step to hand out; each starter gives away the step before")
      ->check(CLI::Range(1, kSteps))
      ->capture_default_str();
}

const Registration kInit(32, add_init);

}  // namespace
}  // namespace poolbook::cli
