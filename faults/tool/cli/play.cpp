#include <fmt/format.h>

#include <memory>

#include "cli/commands.hpp"
#include "driver/matrix.hpp"
#include "report/text.hpp"
#include "workbook/course.hpp"
#include "workbook/game.hpp"

namespace poolbook::cli {
namespace {

struct PlayCommand {
  std::string fault;
  PoolChoice choice;
  Request request;

  // Unless told otherwise, the player gets a pool that can be broken.
  void choose_showcase() {
    const Showcase shown = showcase(fault, {.detail = Detail::none});
    if (shown.pitfall != nullptr) {
      choice.pitfall = shown.pitfall->name;
    } else {
      choice.step = shown.pool.step;
    }
  }

  std::string opponent() const {
    if (!choice.files.empty()) return report::printable(choice.files[0]);
    if (!choice.pitfall.empty()) return "the pitfall " + choice.pitfall;
    return std::string(step_numbered(choice.step).name);
  }

  int run() {
    const FaultInfo& info = fault_called(fault);
    announce_first_use();
    if (!choice.given()) choose_showcase();
    if (choice.step == kOwnShape && choice.files.size() == 1)
      choice.step = workbook::step_named_by(choice.files[0]);
    workbook::play_game(info, choice.pool(), opponent(), request.detail);
    return kHolds;
  }
};

void add_play(Commands& commands) {
  const auto self = std::make_shared<PlayCommand>();
  CLI::App& command = commands.add("play", "Be the scheduler, and try to break a pool",
                                   "stolen-wakeup", [self] { return self->run(); });
  command.add_option("fault", self->fault, "A row of the matrix")->required();
  self->choice.add_to(command);
  add_full(command, self->request);
}

const Registration kPlay(25, add_play);

}  // namespace
}  // namespace poolbook::cli
