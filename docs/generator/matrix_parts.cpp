#include "generator/matrix_parts.hpp"

#include <cstdint>

#include "driver/run.hpp"
#include "generator/names.hpp"
#include "report/check_text.hpp"
#include "report/matrix_text.hpp"
#include "report/text.hpp"

namespace poolbook::book {
namespace {

// "Step 2" over "bound".
Html matrix_head(const Step& step) {
  if (!step.in_course()) return markup("<th>{}</th>", step_title(step.number));
  return markup("<th>{}</th>",
                link(url_of(step.lesson), markup("{}<br>{}", step_title(step.number), step.word)));
}

Html matrix_cell(const Trial& trial) {
  const Verdict verdict = trial.check.verdict;
  const char* kind = trial.breaks() ? "breaks" : verdict == Verdict::holds ? "holds" : "cannot";
  std::string words = report::verdict_text(trial.check);
  std::erase(words, '`');
  return markup(R"(<td class="{}" title="{}">{}</td>)", kind, words,
                link_to(trial, report::mark(verdict)));
}

Html matrix_of(const Evidence& evidence, const std::vector<const FaultInfo*>& faults) {
  Html heads;
  for (const Trial* trial : references_against(evidence, faults.front()->name)) {
    heads += matrix_head(step_numbered(trial->pool.step));
  }
  Html rows;
  for (const FaultInfo* fault : faults) {
    Html cells;
    for (const Trial* trial : references_against(evidence, fault->name)) {
      cells += matrix_cell(*trial);
    }
    rows += markup("<tr class=\"{}\"><th>{}</th>{}<td class=\"fix\">{}</td></tr>\n",
                   fault->headline ? "headline" : "",
                   link(url_of(fault_id(fault->name)), fault->name), cells, fault->fix);
  }
  return markup(
      "<table class=\"matrix\"><thead><tr><th>Fault</th>{}<th class=\"fix\">The fix</th></tr>"
      "</thead>\n<tbody>{}</tbody></table>\n",
      heads, rows);
}

}  // namespace

Html matrix(const Evidence& evidence) {
  std::uint64_t schedules = 0;
  Html near_misses;
  for (const FaultInfo* fault : faults_for(kSteps)) {
    bool breaks_a_step = false;
    for (const Trial* trial : references_against(evidence, fault->name)) {
      schedules += trial->check.schedules;
      breaks_a_step |= trial->breaks();
    }
    const Trial& shown = showcase_of(evidence, fault->name);
    if (fault->headline && !breaks_a_step) {
      near_misses += markup(" No step has the {} bug, but a near miss does: {}.", link_to(*fault),
                            link_to(shown, subject_of(shown)));
    }
  }
  return markup(
      "{}<p class=\"key\"><b>ok</b> holds, <b>X</b> breaks, <b>-</b> cannot happen, ★ learn these "
      "first. Measured over {}.{}</p>\n",
      matrix_of(evidence, faults_for(kSteps)), report::counted(schedules, "schedule"), near_misses);
}

Html matrix_row(const Evidence& evidence, const FaultInfo& fault) {
  return matrix_of(evidence, {&fault});
}

Html still_breaks(const Evidence& evidence, int step) {
  std::vector<std::vector<Html>> rows;
  for (const Trial& trial : evidence) {
    if (trial.pitfall != nullptr || trial.pool.step != step || !trial.breaks()) continue;
    const FaultInfo& fault = *find_fault(trial.check.fault);
    rows.push_back({link_to(trial, markup("<code>{}</code>", fault.name)),
                    prose(trial.check.failure.sentence), fault.from});
  }
  if (rows.empty()) return markup("<p>No fault breaks {}.</p>\n", step_numbered(step).name);
  return table({"Fault", "How it ends", "Fixed in step"}, rows);
}

Html faults_from(int step) {
  std::vector<std::vector<Html>> rows;
  for (const FaultInfo* fault : faults_for(step)) {
    if (fault->from == step) rows.push_back({link_to(*fault), fault->story});
  }
  return table({"Fault", "What is injected"}, rows);
}

}  // namespace poolbook::book
