#include "generator/invariant_parts.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>

#include "driver/pitfall.hpp"
#include "generator/listing.hpp"
#include "generator/names.hpp"

namespace poolbook::book {
namespace {

bool breaks(const Trial& trial, Invariant invariant) {
  return trial.breaks() && trial.check.failure.invariant == invariant;
}

std::vector<int> steps_that_keep(const Keepers& keepers, Invariant invariant) {
  std::vector<int> steps;
  for (const auto& [step, tags] : keepers) {
    if (std::ranges::count(tags, invariant, &Keeper::invariant) > 0) steps.push_back(step);
  }
  return steps;
}

// Marks the lines that a pitfall has to undo to break the invariant.
Html keeper_listing(const Keeper& keeper, int step) {
  Lines code = keeper.code;
  for (const Pitfall& pitfall : pitfalls()) {
    if (pitfall.step != step || pitfall.invariant != keeper.invariant) continue;
    if (pitfall.file != keeper.file) continue;
    for (const Edit& edit : pitfall.edits) {
      for (Line& line : code) {
        const int offset = line.number - edit.line;
        if (offset >= 0 && offset < std::ssize(edit.right)) line.mark = "key";
      }
    }
  }
  return listing(path_in_checkout(step, keeper.file), code);
}

Html still_broken_by(const Evidence& evidence, Invariant invariant, int step) {
  std::vector<Html> faults;
  for (const Trial& trial : evidence) {
    if (trial.pitfall == nullptr && trial.pool.step == step && breaks(trial, invariant)) {
      faults.push_back(link_to(trial, markup("<code>{}</code>", trial.check.fault)));
    }
  }
  return faults.empty() ? Html() : markup("<p>Broken here by {}.</p>\n", listed(faults));
}

}  // namespace

void require_code_and_check(const Keepers& keepers, const Evidence& evidence) {
  for (const InvariantInfo& info : kInvariants) {
    const std::vector<int> steps = steps_that_keep(keepers, info.invariant);
    if (steps.empty() || !step_numbered(steps.front()).in_course()) {
      throw std::runtime_error(fmt::format("no step has a @keeps{{{}}} tag", info.name));
    }
    if (std::ranges::none_of(evidence,
                             [&](const Trial& trial) { return breaks(trial, info.invariant); })) {
      throw std::runtime_error(fmt::format("no check was seen to break '{}'", info.name));
    }
  }
}

Html invariant_index(const Keepers& keepers) {
  std::vector<std::vector<Html>> rows;
  for (const InvariantInfo& info : kInvariants) {
    std::vector<Html> steps;
    for (const int step : steps_that_keep(keepers, info.invariant)) {
      steps.push_back(
          link(fmt::format("{}#step-{}", url_of(invariant_id(info.name)), step),
               step_numbered(step).in_course() ? Html(step) : step_numbered(step).word));
    }
    rows.push_back({link_to(info.invariant), info.statement, listed(steps)});
  }
  return table({"Name", "What must always be true", "Code in step"}, rows);
}

Html keeping_code(const Keepers& keepers, const Evidence& evidence, Invariant invariant) {
  Html html;
  std::set<std::string> explained;
  for (const auto& [step, tags] : keepers) {
    Html body;
    for (const Keeper& keeper : tags) {
      if (keeper.invariant != invariant) continue;
      const Html code = keeper_listing(keeper, step);
      const bool is_new = explained.insert(keeper.reason).second;
      body += is_new && step_numbered(step).in_course()
                  ? markup("<p>{}</p>\n{}", prose(keeper.reason), code)
                  : folded(markup("{}{}", is_new ? "" : "As before: ", prose(keeper.reason)), code);
    }
    body += still_broken_by(evidence, invariant, step);
    if (body.empty()) continue;
    html += markup("<h3 id=\"step-{}\">{}</h3>\n{}", step, step_title(step), body);
  }
  return html;
}

Html attacks(const Evidence& evidence, Invariant invariant) {
  std::vector<std::vector<Html>> rows;
  for (const FaultInfo* fault : faults_for(kTuned)) {
    Html victims;
    for (const Trial& trial : evidence) {
      if (trial.check.fault == fault->name && breaks(trial, invariant)) {
        victims += markup("<li>{}</li>", link_to(trial, subject_of(trial)));
      }
    }
    if (!victims.empty()) rows.push_back({link_to(*fault), markup("<ul>{}</ul>", victims)});
  }
  return table({"Fault", "Breaks it in"}, rows);
}

Html checks(const Evidence& evidence, Invariant invariant) {
  Html tests;
  for (const Trial& trial : evidence) {
    if (trial.pitfall == nullptr || !breaks(trial, invariant)) continue;
    std::string test = trial.pitfall->name;
    std::ranges::replace(test, '-', '_');
    tests += markup("<li>{} {}</li>\n", link_to(trial, markup("<code>{}</code>", test)),
                    prose(trial.check.failure.sentence));
  }
  return markup("<ul>{}</ul><p>The rules are in <code>faults/engine/check</code>.</p>\n", tests);
}

}  // namespace poolbook::book
