#include <fmt/format.h>
#include <fmt/ranges.h>

#include <memory>

#include "cli/commands.hpp"
#include "report/text.hpp"

namespace poolbook::cli {
namespace {

struct HandoutCommand {
  std::string path;
  StepChoice choice;
  workbook::Assignment assignment;

  int run() {
    assignment.steps = choice.steps();
    if (assignment.title.empty() || assignment.title.find_first_of("\r\n") != std::string::npos) {
      throw NoVerdict("--title needs one line of text");
    }
    workbook::Folder(path).hand_out(assignment);
    print(report::wrap(fmt::format(
        "{} sets step{} {}. Hand out a copy, and keep this one to grade with. The references "
        "are public all the same: they come with poolbook.",
        path, assignment.steps.size() == 1 ? "" : "s", fmt::join(assignment.steps, ", "))));
    print(fmt::format("Later: {} grade submissions.zip --assignment {} --out results\n",
                      program_name(), report::shell_word(path)));
    return kHolds;
  }
};

void add_handout(Commands& commands) {
  const auto self = std::make_shared<HandoutCommand>();
  CLI::App& command = commands.add("handout", "Make an assignment that holds no answers",
                                   "homework --step 2 --step 3", [self] { return self->run(); });
  command.add_option("dir", self->path, "A new folder")->required();
  self->choice.add_to(command, "Set");
  command.add_option("--title", self->assignment.title, "Its name in the gradebook")
      ->capture_default_str();
  command.add_flag("--starters", self->assignment.starters,
                   "Include the starters, each of which answers the step before");
  command.add_flag("--solution", self->assignment.solution, "Let `solution` work in it");
}

const Registration kHandout(37, add_handout);

}  // namespace
}  // namespace poolbook::cli
