#include "generator/fault_parts.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "driver/pitfall.hpp"
#include "generator/diff.hpp"
#include "generator/listing.hpp"
#include "generator/names.hpp"
#include "generator/player.hpp"
#include "report/check_text.hpp"

namespace poolbook::book {
namespace {

constexpr int kContextLines = 3;

Html broken_run(const Trial& trial) {
  return markup("{}<p class=\"key\">In a terminal: <code>./run explain {}</code></p>\n",
                player(trial.pool, trial.check.failure), arguments_of(trial));
}

Html surviving_run(const Trial& trial, const Trial& shown) {
  Html stories;
  for (const StoryInfo& run :
       find_fault(trial.check.fault)->stories_for(trial.pool.capabilities())) {
    stories += markup("<li>{}</li>\n", run.text);
  }
  return markup("<p>The checker searched the schedules of:</p><ul>{}</ul><p>Here is one.</p>\n{}",
                stories, player(trial.pool, survive(trial, shown.check.failure)));
}

// The anchor is inside the fold, so that a link to it opens the fold.
Html folded_at(const Trial& trial, const Html& summary, const Html& body) {
  return folded(summary, markup("<div id=\"{}\">{}</div>\n", anchor_of(trial), body));
}

// The lines of the first step that survives `fault` by which it does so.
Html fixing_code(const FaultInfo& fault) {
  const Html step = link(url_of(step_numbered(fault.from).lesson), step_numbered(fault.from).name);
  Html html = markup("<p>The fix, in {}: <strong>{}</strong>.</p>\n", step, fault.fix);
  std::map<std::string, std::set<int>> keys;
  for (const Location& line : fixing_lines(fault.name)) keys[line.file].insert(line.line);
  for (const auto& [file, numbers] : keys) {
    const Lines code = read_code(reference(fault.from).path.parent_path() / file);
    html +=
        listing(path_in_checkout(fault.from, file), around(code, numbers, kContextLines, "key"));
  }
  return html;
}

Html beside(const Html& run, const Html& mend) {
  return markup("<div class=\"beside\"><div>{}</div>\n<div class=\"fix\">{}</div></div>\n", run,
                mend);
}

}  // namespace

Html best_run(const Evidence& evidence, const FaultInfo& fault) {
  const Trial& shown = showcase_of(evidence, fault.name);
  return markup("<p class=\"subject\">{}, against {}</p>\n{}", subject_of(shown), link_to(fault),
                broken_run(shown));
}

Html fix(const Evidence& evidence, const FaultInfo& fault) {
  const Diagnosis& diagnosis = showcase_of(evidence, fault.name).check.failure.diagnosis;
  const auto& hints = diagnosis.hints;
  if (hints[0].empty() || hints == kGeneralHint.levels) return fixing_code(fault);
  return markup("<p><em>{}</em></p><p>{}</p>{}", prose(hints[0]), prose(hints[1]),
                fixing_code(fault));
}

Html near_misses(const Evidence& evidence, const FaultInfo& fault) {
  Html html;
  for (const Trial& trial : evidence) {
    if (trial.pitfall == nullptr || trial.check.fault != fault.name) continue;
    const Pitfall& pitfall = *trial.pitfall;
    html += markup(
        "<h3>{}</h3>\n{}{}", subject_of(trial),
        listing(path_in_checkout(pitfall.step, pitfall.file), mending(pitfall)),
        folded_at(trial, prose("It " + report::verdict_text(trial.check)), broken_run(trial)));
  }
  return html;
}

Html runs_by_step(const Evidence& evidence, const FaultInfo& fault) {
  Html html;
  for (const Trial* trial : references_against(evidence, fault.name)) {
    const Html body =
        trial->breaks() ? beside(broken_run(*trial), fixing_code(fault))
        : trial->check.verdict == Verdict::holds
            ? surviving_run(*trial, showcase_of(evidence, fault.name))
            : markup(
                  "<p>This fault needs a caller who waits, or who stands by. This step has no "
                  "cap and no lock, so there is none.</p>");
    html += folded_at(
        *trial, markup("{} {}", subject_of(*trial), prose(report::verdict_text(trial->check))),
        body);
  }
  return html;
}

}  // namespace poolbook::book
