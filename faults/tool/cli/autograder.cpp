#include "course/autograder.hpp"

#include <memory>

#include "base/files.hpp"
#include "cli/commands.hpp"
#include "report/text.hpp"

namespace poolbook::cli {
namespace {

struct AutograderCommand {
  std::string handout;
  std::string file = "autograder.zip";

  int run() const {
    if (!file.ends_with(".zip")) throw NoVerdict("--out needs a name that ends in .zip");
    write_file(file, course::autograder_zip(workbook::read_assignment(handout)));
    print(report::wrap("Upload " + file + " as the autograder of a Gradescope assignment."));
    return kHolds;
  }
};

void add_autograder(Commands& commands) {
  const auto self = std::make_shared<AutograderCommand>();
  CLI::App& command = commands.add("autograder", "Write an assignment's autograder for Gradescope",
                                   "homework", [self] { return self->run(); });
  command.add_option("assignment", self->handout, "A handout, or its assignment.conf")->required();
  command.add_option("--out", self->file, "The zip to write")->capture_default_str();
}

const Registration kAutograder(39, add_autograder);

}  // namespace
}  // namespace poolbook::cli
