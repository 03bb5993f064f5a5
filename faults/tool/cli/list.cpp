#include <memory>

#include "cli/commands.hpp"
#include "workbook/course.hpp"

namespace poolbook::cli {
namespace {

void add_list(Commands& commands) {
  const auto step = std::make_shared<int>(kSteps);
  const auto run = [step] {
    for (const std::string& name : workbook::checks_of(*step)) print(name + '\n');
    return kHolds;
  };
  commands.add("list", "Name the faults and properties that a step requires", "--step 2", run)
      .add_option("--step", *step, "1 to 4, or 5 for the tuned pool's interface")
      ->check(CLI::Range(1, kTuned))
      ->capture_default_str();
}

const Registration kList(31, add_list);

}  // namespace
}  // namespace poolbook::cli
