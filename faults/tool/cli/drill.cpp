#include "drill/drill.hpp"

#include <fmt/format.h>

#include <charconv>
#include <iostream>
#include <memory>
#include <set>

#include "cli/commands.hpp"
#include "drill/history.hpp"
#include "drill/homework.hpp"
#include "drill/practice.hpp"

namespace poolbook::cli {
namespace {

struct DrillCommand {
  std::optional<std::uint64_t> seed;
  std::vector<int> steps;
  bool json = false;
  std::string history;
  std::string roster;
  std::string out;

  // CLI11 would wrap a negative number round, and read a leading zero as octal.
  void take_seed(const std::string& word) {
    const char* const end = word.data() + word.size();
    const auto [stop, error] = std::from_chars(word.data(), end, seed.emplace());
    if (error != std::errc() || stop != end) {
      throw CLI::ValidationError("--seed", "expected a whole number from 0 to 2^64 - 1");
    }
  }

  void hand_out() const {
    const std::set<int> in_order(steps.begin(), steps.end());
    const auto homework =
        drill::Homework::hand_out(roster, out, seed, {in_order.begin(), in_order.end()});
    const std::string folder = report::printable(report::shell_word(out));
    print(report::wrap(fmt::format(
        "Set {} each for {}. Give each their own folder from {}/students, and keep the rest to "
        "yourself. To mark what comes back:",
        report::counted(homework.steps().size(), "pool"),
        report::counted(homework.shares().size(), "student"), folder)));
    print(fmt::format("  {} grade SUBMISSIONS --homework {} --out results\n", program_name(),
                      folder));
  }

  void practise() const {
    const drill::Practice practice{
        .history = history.empty() ? drill::usual_history() : std::filesystem::path(history),
        .folder = {},
        .steps = steps.empty() ? drill::all_steps() : steps,
        .seed = seed,
        .chance = drill::random_seed(),
        .say = print,
        .style = report::Style::for_stdout()};
    practice.run(std::cin);
  }

  int run() const {
    if (json) {
      print(drill::json_text(drill::generate(*seed)));
    } else if (!roster.empty() || !out.empty()) {
      hand_out();
    } else {
      practise();
    }
    return kHolds;
  }
};

void add_drill(Commands& commands) {
  const auto self = std::make_shared<DrillCommand>();
  CLI::App& command = commands.add("drill", "Find the bug in a pool that you have not seen",
                                   "--step 2", [self] { return self->run(); });
  auto* step =
      command.add_option("--step", self->steps, "Only pools of this step; may be repeated")
          ->check(CLI::Range(drill::kFirstStep, kSteps))
          ->allow_extra_args(false);
  auto* seed = command
                   .add_option_function<std::string>(
                       "--seed", [self](const std::string& word) { self->take_seed(word); },
                       "Start with this drill; for homework, the secret")
                   ->type_name("N");
  auto* history = command.add_option("--history", self->history, "Keep your answers in this file");
  auto* roster = command.add_option("--homework", self->roster, "Set pools for this roster (CSV)")
                     ->excludes(history);
  auto* out = command.add_option("--out", self->out, "The folder for the homework")->needs(roster);
  roster->needs(out);
  command.add_flag("--json", self->json, "Print the drill and its answer as JSON")
      ->needs(seed)
      ->excludes(step, history, roster);
}

const Registration kDrill(27, add_drill);

}  // namespace
}  // namespace poolbook::cli
