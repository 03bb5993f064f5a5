#include "cli/commands.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <ranges>

#include "base/interrupt.hpp"
#include "base/machine.hpp"
#include "base/process.hpp"
#include "driver/pitfall.hpp"
#include "driver/precompiled.hpp"
#include "report/text.hpp"

namespace poolbook::cli {
namespace {

auto& registered() {
  static std::multimap<int, void (*)(Commands&)> adders;
  return adders;
}

}  // namespace

Registration::Registration(int order, void (*add)(Commands&)) { registered().emplace(order, add); }

Commands::Commands() : app_("poolbook teaches object pools by breaking them.", "poolbook") {
  app_.set_version_flag("--version", "poolbook " POOLBOOK_VERSION);
  app_.require_subcommand(0, 1);
  for (const auto& [order, add] : registered()) add(*this);
}

CLI::App& Commands::add(const std::string& name, const std::string& summary,
                        const std::string& example, Action action) {
  if (!chosen_) chosen_ = action;
  const std::string line =
      fmt::format("\n  poolbook {}{}{}", name, example.empty() ? "" : " ", example);
  examples_ += line;
  return *app_.add_subcommand(name, summary)
              ->footer("Example:" + line)
              ->callback([this, action = std::move(action)] { chosen_ = action; });
}

int Commands::dispatch(int argc, char** argv) {
  try {
    app_.parse(argc, argv);
    return chosen_();
  } catch (const CLI::ParseError& error) {
    return app_.exit(error) == 0 ? kHolds : kNoVerdict;
  }
}

int Commands::run(int argc, char** argv) {
  app_.footer(examples_);
  end_tidily_on_signals();
  std::signal(SIGXFSZ, SIG_IGN);  // so that a write past `ulimit -f` fails as any other does
  try {
    const int status = dispatch(argc, argv);
    print("");  // throws if any earlier output was lost
    return status;
  } catch (const std::exception& error) {
    tell(fmt::format("poolbook: {}", error.what()));
  } catch (const Cancelled&) {
    tell("poolbook: interrupted");
  }
  return kNoVerdict;
}

void PoolChoice::add_to(CLI::App& command) {
  auto* own = command.add_option("file", file, "Your own pool");
  auto* number = command.add_option("--step", step, "A reference or, with a file, its step")
                     ->check(CLI::Range(1, kTuned));
  command.add_option("--pitfall", pitfall, "A reference with one fix undone")
      ->excludes(own, number);
  command.add_option("--class", class_name, "The file's class template, if not Pool")->needs(own);
}

PoolFile PoolChoice::pool() const {
  if (!pitfall.empty()) return pool_with(pitfall_called(pitfall));
  if (file.empty()) return reference(step);
  if (step != 0) return {file, step, class_name};
  for (const Step& guess : first_steps() | std::views::reverse) {
    try {
      return compile({file, guess.number, class_name}).file;
    } catch (const Misfit&) {
    }
  }
  throw NoVerdict(file + " fits no step; add --step N to see what that step needs");
}

void StepChoice::add_to(CLI::App& command, const std::string& verb) {
  auto* last = command.add_option("--through", through, verb + " the steps up to this one")
                   ->check(CLI::Range(1, kSteps));
  command.add_option("--step", named, verb + " only this step; may be repeated")
      ->check(CLI::Range(1, kSteps))
      ->allow_extra_args(false)
      ->excludes(last);
}

std::vector<int> StepChoice::steps() const {
  std::vector<int> steps;
  for (const Step& step : first_steps(through == 0 ? kSteps : through)) {
    if (named.empty() || std::ranges::count(named, step.number) > 0) steps.push_back(step.number);
  }
  return steps;
}

void add_bound(CLI::App& command, Request& request) {
  command
      .add_option("--bound", request.bound, "Most preemptions and spurious wakeups in one schedule")
      ->check(CLI::Range(0, kDeepestBound))
      ->capture_default_str();
}

void add_full(CLI::App& command, Request& request) {
  command.add_flag_callback(
      "--full", [&request] { request.detail = Detail::full; },
      "Show every lock, atomic and hook in a trace");
}

void print(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw MachineFault(fmt::format("cannot write to standard output: {}", std::strerror(errno)));
  }
}

void tell(std::string_view line) { std::fputs((report::printable(line) + '\n').c_str(), stderr); }

void announce_first_use() {
  if (isatty(STDERR_FILENO) == 1 && !prelude_is_ready()) {
    tell("Precompiling the checker's headers. This happens once.");
  }
}

std::string program_name() {
  const char* name = std::getenv("POOLBOOK_STARTED_AS");
  return name != nullptr ? report::shell_word(name) : "poolbook";
}

void FolderChoice::add_to(CLI::App& command) {
  command.add_option("dir", path, "The workbook; by default the one you are in, or ./workbook");
}

workbook::Folder FolderChoice::folder() const {
  return workbook::Folder(path.empty() ? workbook::usual_folder() : std::filesystem::path(path));
}

std::optional<PoolFile> FolderChoice::file(int step) const {
  if (!std::filesystem::is_regular_file(path)) return {};
  return PoolChoice{path, step, "", ""}.pool();
}

workbook::Folder FolderChoice::existing() const {
  workbook::Folder chosen = folder();
  if (workbook::is_workbook(chosen.path())) return chosen;
  throw NoVerdict(fmt::format("there is no workbook {}; `{} init` makes one",
                              path.empty() ? "here" : "in " + path, program_name()));
}

}  // namespace poolbook::cli
