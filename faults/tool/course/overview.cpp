#include "course/overview.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace poolbook::course {
namespace {

using Link = std::function<std::string(const Grade&)>;

constexpr std::size_t kMostCauses = 8;

constexpr const char* kPageStyle = R"(
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
body { max-width: 50rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
svg { width: 100%; font-size: 13px; fill: currentColor; text-anchor: middle }
rect { fill: #3b7dc4 }
pre { margin: .3rem 0; white-space: pre-wrap }
li { margin: .5rem 0 }
td, th { padding: .1rem 1.2rem .1rem 0; text-align: left }
)";

std::string anchor(const Grade& grade, const Link& link) {
  return fmt::format(R"(<a href="{}">{}</a>)", xml_text(link(grade)), xml_text(grade.submission));
}

std::string histogram(const std::vector<int>& scores, int max_score) {
  constexpr double kPlotWidth = 760;
  constexpr double kBase = 170;
  constexpr double kTallest = 150;
  std::vector<int> counts(static_cast<std::size_t>(max_score) + 1);
  for (const int score : scores) ++counts[static_cast<std::size_t>(score)];
  const double slot = kPlotWidth / static_cast<double>(counts.size());
  std::string bars;
  std::string spoken;
  for (std::size_t score = 0; score < counts.size(); ++score) {
    const double middle = slot * (static_cast<double>(score) + 0.5);
    bars += fmt::format(R"(<text x="{:.1f}" y="{}">{}</text>)", middle, kBase + 18, score);
    if (counts[score] == 0) continue;
    const double height = kTallest * counts[score] / std::ranges::max(counts);
    bars += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"/>)"
                        R"(<text x="{:.1f}" y="{:.1f}">{}</text>)",
                        middle - 0.4 * slot, kBase - height, 0.8 * slot, height, middle,
                        kBase - height - 5, counts[score]);
    spoken += fmt::format(" {} scored {}.", counts[score], score);
  }
  return fmt::format(
      R"(<svg viewBox="0 0 {0} 215" role="img" aria-label="Submissions by mark.{1}">{2})"
      R"(<path d="M0 {3}H{0}" stroke="currentColor"/>)"
      R"(<text x="50%" y="210">Submissions with each mark</text></svg>)",
      kPlotWidth, spoken, bars, kBase);
}

std::string marks_part(const std::vector<Grade>& grades) {
  std::vector<int> scores;
  for (const Grade& grade : grades) {
    if (!grade.blank()) scores.push_back(grade.score());
  }
  if (scores.empty()) return "<p>Nothing has a mark yet.</p>";
  std::ranges::sort(scores);
  const double median = (scores[scores.size() / 2] + scores[(scores.size() - 1) / 2]) / 2.0;
  return fmt::format("<p>{} of {} marked. The median is {:g} out of {}.</p>\n{}", scores.size(),
                     report::counted(grades.size(), "submission"), median,
                     grades.front().max_score(), histogram(scores, grades.front().max_score()));
}

// A step counts once, for the mistake that its student is told to mend first.
std::string causes_part(const std::vector<Grade>& grades, const Link& link) {
  struct Tally {
    std::size_t count;
    const Grade* grade;
    const StepGrade* step;
  };
  std::map<std::pair<int, std::string>, Tally> by_cause;
  for (const Grade& grade : grades) {
    for (const StepGrade& step : grade.steps) {
      if (step.finding.cause.empty()) continue;
      ++by_cause.try_emplace({step.step, step.finding.cause}, Tally{0, &grade, &step})
            .first->second.count;
    }
  }
  if (by_cause.empty()) return "<p>Nothing that could be run breaks.</p>";
  std::vector<Tally> tallies;
  tallies.reserve(by_cause.size());
  for (const auto& [cause, tally] : by_cause) tallies.push_back(tally);
  std::ranges::sort(tallies, std::greater(), &Tally::count);
  tallies.resize(std::min(tallies.size(), kMostCauses));
  std::string items;
  for (const auto& [count, grade, step] : tallies) {
    items += fmt::format("<li><b>Step {}, {}</b>: {}.<br>In {}: {}<pre>{}</pre></li>\n", step->step,
                         xml_text(step->finding.cause), report::counted(count, "submission"),
                         anchor(*grade, link), xml_text(step->finding.sentence),
                         xml_text(step->finding.lines));
  }
  return "<ol>\n" + items + "</ol>";
}

std::string doubts_part(const std::vector<Grade>& grades, const std::vector<std::string>& remarks,
                        const Link& link) {
  std::string items;
  for (const std::string& remark : remarks) items += "<li>" + xml_text(remark) + "</li>\n";
  for (const Grade& grade : grades) {
    if (!grade.needs_a_look()) continue;
    items += "<li>" + anchor(grade, link);
    for (const std::string& note : grade.notes()) items += "<br>" + xml_text(note);
    items += "</li>\n";
  }
  return items.empty() ? "<p>Nothing does.</p>" : "<ul>\n" + items + "</ul>";
}

std::string everyone_part(const std::vector<Grade>& grades, const Link& link) {
  const auto cell = [](const auto& part, bool blank) {
    return blank ? "<td>none</td>" : fmt::format("<td>{}</td>", part.score());
  };
  std::string table = "<table>\n<tr><th>Feedback</th>";
  for (const StepGrade& step : grades.front().steps) {
    table += fmt::format("<th>Step {}</th>", step.step);
  }
  table += "<th>Total</th></tr>\n";
  for (const Grade& grade : grades) {
    table += "<tr><td>" + anchor(grade, link) + (grade.student.late ? " (late)</td>" : "</td>");
    for (const StepGrade& step : grade.steps) table += cell(step, step.blank);
    table += cell(grade, grade.blank()) + "</tr>\n";
  }
  return table + "</table>";
}

}  // namespace

std::string overview_html(const std::vector<Grade>& grades, const std::string& title,
                          const std::vector<std::string>& remarks, const Link& link) {
  return fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{0}</title>
<style>{1}</style>
<main>
<h1>{0}</h1>
{2}
<h2>The commonest causes</h2>
{3}
<h2>What needs a look</h2>
{4}
<h2>Everyone</h2>
{5}
</main>
</html>
)",
                     xml_text(title), kPageStyle, marks_part(grades), causes_part(grades, link),
                     doubts_part(grades, remarks, link), everyone_part(grades, link));
}

}  // namespace poolbook::course
