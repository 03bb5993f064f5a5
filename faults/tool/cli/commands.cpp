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
  } catch (const Question& question) {
    const std::string_view text = question.what();
    const std::size_t quote = std::min(text.find('\n'), text.size() - 1);
    tell(fmt::format(
        "poolbook: no verdict yet.\n{}{}{}`{} adapt` drafts a few lines in which you can say so.",
        report::wrap(text.substr(0, text.find('\n'))), text.substr(quote + 1),
        quote + 1 < text.size() ? "\n" : "", program_name()));
  } catch (const std::exception& error) {
    tell(fmt::format("poolbook: {}", error.what()));
  } catch (const Cancelled&) {
    tell("poolbook: interrupted");
  }
  return kNoVerdict;
}

void PoolChoice::add_to(CLI::App& command) {
  auto* own_files = PoolFiles::add_to(command);
  auto* number = add_step(command)->description("A reference or, with a file, its step");
  command.add_option("--pitfall", pitfall, "A reference with one fix undone")
      ->excludes(own_files, number);
}

PoolFile PoolChoice::pool() const {
  if (!pitfall.empty()) return pool_with(pitfall_called(pitfall));
  if (files.empty()) return reference(step);
  PoolFile named = PoolFiles::pool();
  if (step != kOwnShape || named.own != OwnShape{} || named.path.extension() == ".cpp")
    return named;
  for (const Step& guess : first_steps() | std::views::reverse) {
    try {
      return compile({named.path, guess.number, class_name}).file;
    } catch (const Misfit&) {
    } catch (const NoVerdict& error) {
      if (is_machine_fault(error)) throw;
      break;  // its `Pool` is no template of one type, say
    }
  }
  return named;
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

void FolderOrPool::add_to(CLI::App& command) {
  PoolFiles::add_to(command)->description(
      "A workbook, by default the usual one; or a pool's files");
}

std::optional<PoolFile> FolderOrPool::file() const {
  if (files.size() < 2 && !std::filesystem::is_regular_file(folder().path)) return {};
  return pool();
}

workbook::Folder FolderChoice::existing() const {
  workbook::Folder chosen = folder();
  if (workbook::is_workbook(chosen.path())) return chosen;
  throw NoVerdict(fmt::format("there is no workbook {}; `{} init` makes one",
                              path.empty() ? "here" : "in " + path, program_name()));
}

}  // namespace poolbook::cli
