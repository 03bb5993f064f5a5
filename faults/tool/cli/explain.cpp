#include <fmt/format.h>
#include <fmt/ranges.h>

#include <memory>
#include <set>

#include "cli/commands.hpp"
#include "driver/matrix.hpp"
#include "driver/pitfall.hpp"
#include "report/check_text.hpp"
#include "report/trace_text.hpp"

namespace poolbook::cli {
namespace {

struct ExplainCommand {
  std::string fault;
  PoolChoice choice;
  Request request;
  std::string token;
  report::Style style = report::Style::for_stdout();

  Showcase measure() {
    if (!token.empty() && (!choice.given() || Token::parse(token).name != fault)) {
      throw NoVerdict("--replay needs a token of " + fault + ", and --step or --pitfall");
    }
    if (!choice.given()) return showcase(fault, request);
    request.only = {fault};
    const PoolFile pool = choice.pool();
    const Report report = token.empty() ? poolbook::run(pool, request)
                                        : replay(pool, Token::parse(token), request.detail);
    return {pool, choice.pitfall.empty() ? nullptr : &pitfall_called(choice.pitfall),
            report.checks.at(0)};
  }

  std::string subject(const Showcase& shown) const {
    if (!choice.files.empty()) return report::printable(choice.files[0]);
    if (shown.pitfall == nullptr) return std::string(step_numbered(shown.pool.step).name);
    return fmt::format("{} with {}", step_numbered(shown.pool.step).name, shown.pitfall->mistake);
  }

  std::string fix(const Showcase& shown, const FaultInfo& info) const {
    if (shown.pitfall != nullptr)
      return style.strong("The fix:") + '\n' + report::fix_text(*shown.pitfall, style);
    return style.strong(
               fmt::format("The fix, in {}: {}.", step_numbered(info.from).name, info.fix)) +
           '\n' + report::source_text(fixing_lines(fault), style);
  }

  // What must be true, and the near misses that show it broken.
  static std::string invariant_text(const InvariantInfo& invariant) {
    std::string text = report::wrap(fmt::format("`{}`: {}", invariant.name, invariant.statement)) +
                       "\nSee it break:\n";
    std::set<std::string> faults;
    for (const Pitfall& pitfall : pitfalls()) {
      if (pitfall.invariant != invariant.invariant || !step_numbered(pitfall.step).in_course() ||
          !faults.insert(pitfall.fault).second)
        continue;
      text += fmt::format("  {} explain {} --pitfall {}\n", program_name(), pitfall.fault,
                          pitfall.name);
    }
    return text;
  }

  int run() {
    if (const auto* invariant = std::ranges::find(kInvariants, fault, &InvariantInfo::name);
        invariant != kInvariants.end()) {
      print(invariant_text(*invariant));
      return kHolds;
    }
    const FaultInfo& info = fault_called(fault);
    announce_first_use();
    const Showcase shown = measure();
    print(style.strong(fmt::format("{} against {}", fault, subject(shown))) + '\n');
    if (shown.check.verdict == Verdict::breaks) {
      print(report::break_text(shown.check.failure, style,
                               request.detail == Detail::full ? SIZE_MAX : 40,
                               request.detail == Detail::full) +
            '\n' + fix(shown, info));
    } else {
      print(report::wrap(info.story) + "\nNo failing run. It " + report::verdict_text(shown.check) +
            ".\n");
    }
    return kHolds;
  }
};

void add_explain(Commands& commands) {
  const auto self = std::make_shared<ExplainCommand>();
  CLI::App& command =
      commands.add("explain", "Show the least disturbed run in which a fault breaks a pool",
                   "failing-make --step 2", [self] { return self->run(); });
  command.add_option("fault", self->fault, "A row of the matrix, or an invariant")->required();
  self->choice.add_to(command);
  command.add_option("--replay", self->token, "Show the one run that a token names");
  add_bound(command, self->request);
  add_full(command, self->request);
}

const Registration kExplain(20, add_explain);

}  // namespace
}  // namespace poolbook::cli
