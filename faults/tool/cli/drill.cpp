#include "drill/drill.hpp"

#include <memory>

#include "cli/commands.hpp"

namespace poolbook::cli {
namespace {

struct DrillCommand {
  std::uint64_t seed = 0;
  bool json = false;

  int run() const {
    print(drill::json_text(drill::generate(seed)));
    return kHolds;
  }
};

void add_drill(Commands& commands) {
  const auto self = std::make_shared<DrillCommand>();
  CLI::App& command = commands.add("drill", "Find the bug in a pool that you have not seen",
                                   "--seed 7 --json", [self] { return self->run(); });
  command.add_option("--seed", self->seed, "The drill with this number")->required();
  command.add_flag("--json", self->json, "Print it and its answer as JSON")->required();
}

const Registration kDrill(27, add_drill);

}  // namespace
}  // namespace poolbook::cli
