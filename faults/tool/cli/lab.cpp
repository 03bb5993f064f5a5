#include "lab/lab.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <memory>
#include <new>

#include "cli/commands.hpp"
#include "lab/lab_json.hpp"
#include "lab/lab_text.hpp"

namespace poolbook::cli {
namespace {

struct LabCommand {
  const lab::Lab* chosen = nullptr;
  std::vector<std::string> unknown_words;
  lab::Settings settings;
  bool json = false;
  report::Style style = report::Style::for_stdout();

  [[noreturn]] static void refuse(const std::string& word) {
    std::vector<std::string_view> names;
    for (const lab::Lab& lab : lab::labs()) names.push_back(lab.name);
    throw NoVerdict(fmt::format("there is no lab '{}'; name one of these first:\n  {}", word,
                                fmt::join(names, ", ")));
  }

  void list() const {
    if (json) return print(lab::labs_json(lab::labs()));
    print(lab::labs_text(lab::labs(), style));
    print(fmt::format("Run one: {} lab {}\n", program_name(), lab::labs().front().name));
  }

  void measure(const lab::Lab& lab) const try {
    const std::vector<lab::Experiment> experiments = lab.run(settings);
    if (json) return print(lab::lab_json(lab, settings, experiments));
    print(lab::lab_text(lab, experiments, style));
    print(fmt::format("\nChange the numbers: {} lab {} --help\n", program_name(), lab.name));
  } catch (const std::bad_alloc&) {
    throw NoVerdict("the lab ran out of memory; lighten the load, or raise `ulimit -v`");
  }

  int run() const {
    if (!unknown_words.empty()) refuse(unknown_words.front());
    if (chosen != nullptr) {
      measure(*chosen);
    } else {
      list();
    }
    return kHolds;
  }

  void add_lab(CLI::App& parent, const lab::Lab& lab) {
    CLI::App& command = *parent.add_subcommand(std::string(lab.name), std::string(lab.summary));
    command.group("Labs")->callback([this, &lab] { chosen = &lab; });
    command.footer(fmt::format("Example:\n  poolbook lab {} --seed 2", lab.name));
    for (const lab::Flag& flag : lab.flags) {
      command
          .add_option_function<std::string>(
              fmt::format("--{}", flag.name),
              [this, &flag](const std::string& text) { settings.set(flag, text); },
              fmt::format("{}\n{}; default {}", flag.help, lab::range_of(flag), flag.initial))
          ->type_name("N");
    }
    command.add_flag("--json", json, "Print JSON");
  }
};

void add_labs(Commands& commands) {
  const auto self = std::make_shared<LabCommand>();
  CLI::App& command = commands.add("lab", "Measure what each policy buys, or list the labs",
                                   "portal --pages 1000", [self] { return self->run(); });
  command.parse_complete_callback([self, &command] { self->unknown_words = command.remaining(); });
  command.add_flag("--json", self->json, "Print JSON");
  for (const lab::Lab& lab : lab::labs()) self->add_lab(command, lab);
  command.allow_extras();  // so that a wrong name is answered with the right ones
}

const Registration kLab(200, add_labs);

}  // namespace
}  // namespace poolbook::cli
