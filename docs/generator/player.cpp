#include "generator/player.hpp"

#include <map>
#include <set>
#include <string>

#include "generator/listing.hpp"
#include "generator/names.hpp"
#include "report/text.hpp"
#include "report/trace_text.hpp"

namespace poolbook::book {
namespace {

// The player draws an object in its zone. It knows the same object in two rows by its name.
Html chip(const ObjectState& object) {
  const bool unheld = object.place == "idle" || object.place == "leaked";
  const std::string name = object.place == "making" ? "new" : fmt::format("#{}", object.number);
  std::string notes = unheld || object.place == "held" ? "" : " " + object.place;
  if (object.dirty) notes += " dirty";
  if (object.dead) notes += " dead";
  if (object.foreign) notes += " foreign";
  return markup(R"(<span class="object" data-zone="{}" data-name="{}" data-notes="{}">{}</span> )",
                unheld ? object.place : object.holder, name, notes, report::objects_text({object}));
}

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
      cells += lane == event.thread
                   ? markup(R"(<td class="event">{}</td>)", broken ? verdict : event.text)
                   : markup("<td></td>");
    }
    Html objects;
    for (const ObjectState& object : event.objects) objects += chip(object);
    rows += markup(
        "<tr class=\"{}\" data-thread=\"{}\" data-file=\"{}\" data-line=\"{}\">"
        "<td class=\"time\">{}</td>{}<td class=\"where\">{}</td><td "
        "class=\"objects\">{}</td></tr>\n",
        broken ? "broken" : "", event.thread, event.where.file, event.where.line,
        report::milliseconds(event.time), cells, event.where.line == 0 ? Html() : event.where.line,
        objects);
  }
  return markup(
      "<div class=\"events\"><table><thead><tr><th class=\"time\">ms</th>{}"
      "<th class=\"where\">line</th><th class=\"objects\">objects</th></tr></thead>\n"
      "<tbody>{}</tbody></table></div>\n",
      heads, rows);
}

// Each file that the trace goes through. Without JavaScript only the named lines are shown.
Html trace_sources(const PoolFile& pool, const std::vector<Event>& trace) {
  std::map<std::string, std::set<int>> named;
  for (const Event& event : trace) {
    if (event.where.line != 0) named[event.where.file].insert(event.where.line);
  }
  Html html;
  for (const auto& [file, numbers] : named) {
    Lines code = read_code(pool.path.parent_path() / file);
    for (Line& line : code) line.mark = numbers.contains(line.number) ? "named" : "";
    html += listing(file, code);
  }
  return html;
}

Html trace_figure(const PoolFile& pool, const Html& caption, const std::vector<Event>& trace,
                  const Html& verdict, const Html& ending) {
  return markup("<figure class=\"trace\"><figcaption>{}</figcaption>\n{}{}{}</figure>\n", caption,
                trace_table(trace, verdict), trace_sources(pool, trace), ending);
}

}  // namespace

Html player(const PoolFile& pool, const Break& failure) {
  const Html invariant = link_to(failure.invariant);
  return trace_figure(
      pool, fmt::format("{} The cap is {}.", failure.story, failure.cap), failure.trace,
      markup("breaks {}", invariant),
      markup(R"(<p class="ending broken"><strong>{}</strong> That breaks {}: {}</p>)",
             failure.sentence, invariant, about(failure.invariant).statement));
}

Html player(const PoolFile& pool, const Survival& survival) {
  return trace_figure(pool, survival.story, survival.trace, {},
                      markup(R"(<p class="ending">The run ends with every invariant kept.</p>)"));
}

}  // namespace poolbook::book
