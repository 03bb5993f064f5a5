#include "generator/copies.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include "base/files.hpp"
#include "base/markdown.hpp"
#include "driver/matrix.hpp"
#include "driver/pitfall.hpp"
#include "generator/directives.hpp"
#include "generator/names.hpp"
#include "generator/pages.hpp"
#include "report/trace_text.hpp"

namespace poolbook::book {
namespace {

namespace fs = std::filesystem;

std::string invariant_copy(const fs::path& root, const InvariantInfo& info,
                           const Keepers& keepers) {
  std::string text =
      fmt::format("## {}\n\n**{}**\n\n{}\n", info.name, info.statement,
                  read_file(root / "docs" / "notes" / (invariant_id(info.name) + ".md")));
  std::set<std::string> explained;
  for (const auto& [step, tags] : keepers) {
    for (const Keeper& keeper : tags) {
      if (keeper.invariant != info.invariant || !explained.insert(keeper.reason).second) continue;
      text += fmt::format("- [{}](../../{}): {}\n", step_title(step),
                          path_in_checkout(step, keeper.file), keeper.reason);
    }
  }
  const auto wrong = std::ranges::find_if(pitfalls(), [&](const Pitfall& pitfall) {
    return pitfall.invariant == info.invariant && step_numbered(pitfall.step).in_course();
  });
  if (wrong == pitfalls().end()) return text + '\n';
  return text +
         fmt::format("\nSee it break in step {} with {}: `./run explain {} --pitfall {}`\n\n",
                     wrong->step, wrong->mistake, wrong->fault, wrong->name);
}

std::string copy_of(const fs::path& root, const std::string& directive) {
  const auto [name, rest] = first_word_and_rest(directive);
  std::string text;
  if (name == "run") {
    return "```text\n" + report::break_text(showcase(rest).check.failure, {}, SIZE_MAX, true) +
           "```\n\n";
  }
  if (name == "code") {
    const auto [file, start] = first_word_and_rest(rest);
    for (const Line& line : declaration(read_code(root / file), start)) text += line.text + '\n';
    return "```cpp\n" + text + "```\n\n";
  }
  if (name == "faults-from") {
    for (const FaultInfo& fault : all_faults()) {
      if (fault.from == std::stoi(rest))
        text += fmt::format("- `{}`: {}\n", fault.name, fault.story);
    }
    return text + '\n';
  }
  if (name != "invariants") throw std::runtime_error("'" + directive + "' can have no copy");
  Keepers keepers;
  for (const Step& step : first_steps()) keepers[step.number] = keepers_of(step.number);
  for (const InvariantInfo& info : kInvariants) text += invariant_copy(root, info, keepers);
  return text;
}

}  // namespace

std::vector<fs::path> files_with_copies(const fs::path& root) {
  std::vector<fs::path> files;
  for (const Page& page : collect_pages(root)) {
    if (std::ranges::count(page.body, markdown::kCopyStart) > 0) files.push_back(page.source);
  }
  return files;
}

std::string with_fresh_copies(const fs::path& root, const fs::path& file) {
  std::string text;
  std::string directive;
  for (const markdown::Line& line : markdown::read(lines_of(read_file(file)))) {
    if (line.kind == markdown::Kind::directive) directive = line.content;
    if (line.kind != markdown::Kind::copy) {
      text += line.text + '\n';
    } else if (line.text == markdown::kCopyStart) {
      text += fmt::format("{}\n\n{}{}\n", line.text, copy_of(root, directive), markdown::kCopyEnd);
    }
  }
  return text;
}

}  // namespace poolbook::book
