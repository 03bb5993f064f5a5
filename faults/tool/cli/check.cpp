#include <fmt/format.h>

#include <memory>

#include "cli/commands.hpp"
#include "protocol/fault.hpp"
#include "report/check_text.hpp"
#include "report/json.hpp"
#include "report/recognised_text.hpp"
#include "report/trace_text.hpp"

namespace poolbook::cli {
namespace {

struct CheckCommand {
  PoolFiles files;
  std::string token;
  Request request;
  bool json = false;
  bool debugger = false;
  report::Style style = report::Style::for_stdout();

  std::string failure_text(const Report& report, const Break& failure) const {
    const std::string name = Token::parse(failure.replay).name;
    const bool full = request.detail == Detail::full;
    std::string text = report::break_text(failure, style, full ? SIZE_MAX : 40, full);
    for (const Property& property : report.properties) {
      if (property.name == name)
        text += report::wrap("The smallest case that fails: " + property.counterexample);
    }
    return text +
           fmt::format("\nRepeat it, and add --gdb to debug it:\n  {} check {} --replay {}\n",
                       program_name(), arguments_for(files.pool()), failure.replay);
  }

  std::string text(const Report& report) const {
    const bool partial = !request.only.empty() || !token.empty();
    const Break* failure = report::first_failure(report, partial);
    const auto& own = report.recognised;
    const std::string name = report::printable(own ? own->class_name : files.files[0]);
    const std::string step = own ? "" : fmt::format(" step {}", files.step);
    const std::string standing = own && !partial ? report::standing_text(report) : "";
    const std::string result = (own ? report::recognised_text(*own) + '\n' : "") +
                               (failure != nullptr ? failure_text(report, *failure)
                                : token.empty()    ? report::checks_text(report, style)
                                                   : "") +
                               '\n' + report::advice_text(report, style);
    if (!report.passed()) {
      return result +
             style.bad(
                 fmt::format("{} fails{}, under {}.", name, step, report::fault_of(*failure))) +
             '\n' + report::other_breaks_text(report, *failure) + standing;
    }
    if (!partial) {
      return result + report::search_text(report) +
             style.good(fmt::format("{} passes{}.", name, step)) + '\n' + standing;
    }
    if (failure != nullptr) {
      return result + (own ? "This is not required of it.\n"
                           : fmt::format("Step {} does not require this.\n", files.step));
    }
    return result + fmt::format("No break in {}. Run the whole check for a verdict{}.\n",
                                token.empty() ? "what was run" : "this one run",
                                own ? "" : " on" + step);
  }

  int run() const {
    announce_first_use();
    const PoolFile pool = files.pool();
    const Report report = token.empty()
                              ? poolbook::run(pool, request)
                              : replay(pool, Token::parse(token), request.detail, debugger);
    print(json ? report::json_text(report) : text(report));
    return report.passed() ? kHolds : kBreaks;
  }
};

void add_check(Commands& commands) {
  const auto self = std::make_shared<CheckCommand>();
  CLI::App& command =
      commands.add("check", "Find a schedule that breaks your pool, whatever its shape",
                   "my_pool.cpp", [self] { return self->run(); });
  self->files.add_to(command)->required();
  self->files.add_step(command);
  command.add_option("--require", self->request.require, "Require this fault too; may be repeated")
      ->type_name("FAULT")
      ->allow_extra_args(false);
  auto* only = command
                   .add_option("--fault,--property", self->request.only,
                               "Run only this fault or property; may be repeated")
                   ->allow_extra_args(false);
  auto* token =
      command
          .add_option("--replay", self->token, "Repeat the one run that a failure's token names")
          ->excludes(only);
  auto* json = command.add_flag("--json", self->json, "Print JSON");
  command.add_flag("--gdb", self->debugger, "Replay under gdb, which stops at the break")
      ->needs(token)
      ->excludes(json);
  command.add_option("--seed", self->request.seed, "Seeds the property tests")
      ->capture_default_str();
  add_bound(command, self->request);
  add_full(command, self->request);
}

const Registration kCheck(30, add_check);

}  // namespace
}  // namespace poolbook::cli
