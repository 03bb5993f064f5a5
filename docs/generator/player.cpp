#include "generator/player.hpp"

#include <set>
#include <string>

#include "generator/names.hpp"
#include "generator/stage.hpp"
#include "report/text.hpp"
#include "report/trace_text.hpp"

namespace poolbook::book {
namespace {

// `verdict`, unless it is empty, takes the place of the last event's text.
Html trace_table(const std::vector<Event>& trace, const Html& verdict) {
  std::set<std::string> lanes;  // "main" sorts after the callers
  for (const Event& event : trace) lanes.insert(event.thread);
  Html heads;
  for (const std::string& lane : lanes) heads += markup(R"(<th class="lane">{}</th>)", lane);

  Html rows;
  for (const Event& event : trace) {
    const bool broken = &event == &trace.back() && !verdict.empty();
    Html cells;
    for (const std::string& lane : lanes) {
      cells += lane == event.thread ? markup(R"(<td class="event" data-thread="{}">{}</td>)", lane,
                                             broken ? verdict : event.text)
                                    : markup("<td></td>");
    }
    rows += markup(
        "<tr class=\"{}\"><td class=\"time\">{}</td>{}<td class=\"where\">{}</td>"
        "<td class=\"objects\">{}</td></tr>\n",
        broken ? "broken" : "", report::milliseconds(event.time), cells,
        event.where.line == 0 ? Html() : event.where.line, report::objects_text(event.objects));
  }
  return markup(
      "<div class=\"events\"><table><thead><tr><th class=\"time\">ms</th>{}"
      "<th class=\"where\">line</th><th class=\"objects\">objects</th></tr></thead>\n"
      "<tbody>{}</tbody></table></div>\n",
      heads, rows);
}

Html trace_figure(const PoolFile& pool, const Token& token, const Html& caption,
                  const std::vector<Event>& trace, const Html& verdict, const Html& end) {
  nlohmann::json data{{"values", first_values(pool, token, trace)}};
  for (const Event& row : trace) data["rows"].push_back(row_data(row));
  return markup("<figure class=\"trace\"><figcaption>{}</figcaption>\n{}{}{}{}</figure>\n", caption,
                trace_table(trace, verdict), sources(pool, trace), end, data_block(data.dump()));
}

}  // namespace

Html player(const PoolFile& pool, const Break& failure) {
  return trace_figure(pool, Token::parse(failure.replay), story_of(failure), failure.trace,
                      markup("breaks {}", link_to(failure.invariant)), ending(failure));
}

Html player(const PoolFile& pool, const Survival& survival) {
  return trace_figure(
      pool, survival.token, survival.story, survival.trace, {},
      markup(R"(<div class="ending"><p>The run ends with every invariant kept.</p></div>)"));
}

}  // namespace poolbook::book
